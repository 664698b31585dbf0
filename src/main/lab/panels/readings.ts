import type { Lab } from '../lab.js';
import type { StageView } from '../view/stage-view.js';
import { byId, element, setText, type Panel } from './dom.js';

/** The table of what is measured, with a column for each mode. */
export function mountReadings(lab: Lab, view: StageView): Panel {
  const table = byId('readings');
  let built: readonly unknown[] = [];
  let cells: HTMLElement[][] = [];

  function build(): void {
    const { lesson, modes } = lab;
    built = [lesson, modes];
    cells = lesson.readings.map(() => modes.map(() => element('td')));
    const heads = modes.map((mode) => element('th', { scope: 'col', 'data-mode': mode }, mode));
    const rows = lesson.readings.map(({ label }, row) =>
      element('tr', {}, element('th', { scope: 'row' }, label), ...cells[row]),
    );
    table.replaceChildren(
      element('thead', {}, element('tr', {}, element('td'), ...heads)),
      element('tbody', {}, ...rows),
    );
  }

  return () => {
    const { lesson, modes, runs } = lab;
    if (built[0] !== lesson || built[1] !== modes) build();
    for (const run of runs.filter(({ mode }) => modes.includes(mode))) {
      for (const [row, reading] of lesson.readings.entries()) {
        setText(cells[row][modes.indexOf(run.mode)], reading.of(run, view.drawMs));
      }
    }
  };
}
