import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { cssColor, PALETTE } from '../../renderer/palette.js';
import type { Curves } from '../experiments/lesson.js';
import { NOTHING, short } from '../format.js';

const HEIGHT = 124;
const AXIS: uPlot.Axis = {
  stroke: cssColor(PALETTE.dim),
  font: '11px system-ui, sans-serif',
  grid: { stroke: cssColor(PALETTE.dim, 0.15), width: 1 },
  ticks: { show: false },
  gap: 2,
};

/** Curves against time, as wide as their parent. Pointing at them reads off the values. */
export class Plot {
  readonly #parent: HTMLElement;
  readonly #observer: ResizeObserver;
  #chart: uPlot | undefined;
  #labels = '';

  constructor(parent: HTMLElement) {
    this.#parent = parent;
    this.#observer = new ResizeObserver(() => {
      // Resizing inside the callback would change what is being observed.
      requestAnimationFrame(() => this.#chart?.setSize({ width: parent.clientWidth, height: HEIGHT }));
    });
    this.#observer.observe(parent);
  }

  show({ x, lines, unit = 's' }: Curves): void {
    const data: uPlot.AlignedData = [[...x], ...lines.map(({ y }) => [...y])];
    const labels = lines.map(({ label }) => label).join();
    if (this.#chart && labels === this.#labels) return this.#chart.setData(data);
    this.#labels = labels;
    this.#chart?.destroy();
    const value = (_: uPlot, y: number | null): string => (y === null ? NOTHING : short(y, 3));
    const series = lines.map(({ label, color, dashed }) => ({
      label,
      value,
      stroke: cssColor(color),
      width: dashed ? 1.5 : 2,
      dash: dashed ? [4, 4] : undefined,
      points: { show: false },
    }));
    const options: uPlot.Options = {
      width: this.#parent.clientWidth,
      height: HEIGHT,
      padding: [8, 12, 0, 0],
      cursor: { y: false, drag: { x: false } },
      scales: { x: { time: false, range: (_, min, max) => [Math.min(min, 0), max > 0 ? max : 1] } },
      axes: [
        { ...AXIS, size: 20, values: (_, ticks) => ticks.map((tick) => `${short(tick)} ${unit}`) },
        { ...AXIS, size: 34, space: 22 },
      ],
      series: [{ label: unit === 's' ? 't' : 'x', value }, ...series],
    };
    this.#chart = new uPlot(options, data, this.#parent);
  }

  destroy(): void {
    this.#observer.disconnect();
    this.#chart?.destroy();
    this.#chart = undefined;
  }
}
