import type { Vec3 } from 'kollision';
import type { Camera, Rectangle } from '../../renderer/camera.js';
import { Painter, type LabelStyle } from '../../renderer/painter.js';
import type { Stage } from '../../renderer/stage.js';
import { fitLabel, MARGIN, wrap } from './label-layout.js';

/** Of the pen's monospaced letters, as shares of their size. */
const [LETTER_WIDTH, LINE_HEIGHT] = [0.61, 1.25];
const ANCHORS = { left: 0, center: 0.5, right: 1 };

/** Keeps the label of any point that is in sight whole, and off the labels before it. */
export class FittingPainter extends Painter {
  readonly #camera: Camera;
  #labels: Rectangle[] = [];

  constructor(stage: Stage, camera: Camera) {
    super(stage, camera);
    this.#camera = camera;
  }

  override begin(): void {
    super.begin();
    this.#labels = [];
  }

  override label(point: Vec3, text: string, style: LabelStyle = {}): void {
    const { size = 12, align = 'center', dx = 0, dy = 0 } = style;
    const { viewport } = this.#camera;
    const lines = wrap(text, Math.floor((viewport.width - 2 * MARGIN) / (LETTER_WIDTH * size)));
    const width = LETTER_WIDTH * size * Math.max(...lines.map(({ length }) => length));
    const height = LINE_HEIGHT * size * lines.length;
    const pixel = this.#camera.project(point);
    if (!pixel || !this.#camera.shows(pixel, -width / 2)) return;
    const wanted = { x: pixel.x + dx - ANCHORS[align] * width, y: pixel.y + dy - height / 2, width, height };
    const place = fitLabel(wanted, viewport, this.#labels);
    this.#labels.push(place);
    for (const [row, line] of lines.entries()) {
      const middle = place.y + (row + 0.5) * LINE_HEIGHT * size;
      super.label(point, line, { ...style, dx: dx + place.x - wanted.x, dy: middle - pixel.y });
    }
  }
}
