import type { Bars, Figure } from '../experiments/lesson.js';
import { messageOf } from '../format.js';
import type { Lab } from '../lab.js';
import { byId, element, setText, type Panel } from './dom.js';
import { Plot } from './plot.js';

function showBars(caption: Element, body: Element, shown: Bars): void {
  setText(caption, shown.caption);
  const longest = Math.max(...shown.bars.map(({ parts }) => parts.reduce((sum, { length }) => sum + length, 0)));
  const rows = shown.bars.flatMap(({ label, parts }) => {
    const spans = parts.map(({ length, text, look = '' }) => {
      const span = element('span', { class: look, title: text }, text);
      span.style.width = `${(100 * length) / longest}%`;
      return span;
    });
    return [element('span', {}, label), element('div', { class: 'track' }, ...spans)];
  });
  body.replaceChildren(element('div', { class: 'bars' }, ...rows));
}

function mountTrial(measure: () => Promise<Bars>, caption: Element, body: Element): void {
  const again = element('button', { type: 'button' }, 'Measure again');
  const run = (): void => {
    again.disabled = true;
    setText(caption, 'Measuring the cost…');
    measure()
      .then((bars) => showBars(caption, body, bars))
      .catch((error: unknown) => setText(caption, `The cost could not be measured. ${messageOf(error)}`))
      .finally(() => (again.disabled = false));
  };
  again.addEventListener('click', run);
  body.after(again);
  run();
}

/** A lesson's plots and bars, under the readings. */
export function mountFigures(lab: Lab): Panel {
  const plots: Plot[] = [];
  let panels: Panel[] = [];

  function mount(figure: Figure): Panel[] {
    const [caption, body] = [element('figcaption'), element('div')];
    byId('figures').append(element('figure', {}, caption, body));
    if (figure.type === 'trial') {
      mountTrial(figure.measure, caption, body);
      return [];
    }
    if (figure.type === 'bars') return [() => showBars(caption, body, figure.bars(lab.runs[0]))];
    const plot = new Plot(body);
    plots.push(plot);
    return [
      () => setText(caption, typeof figure.caption === 'string' ? figure.caption : figure.caption(lab.runs)),
      () => plot.show(figure.curves(lab.runs)),
    ];
  }

  lab.shown.subscribe(({ figures = [] }) => {
    for (const plot of plots.splice(0)) plot.destroy();
    byId('figures').replaceChildren();
    panels = figures.flatMap(mount);
  });
  return () => {
    if (lab.runs.length > 0) panels.forEach((refresh) => refresh());
  };
}
