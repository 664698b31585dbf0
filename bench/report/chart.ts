import { OURS } from '../engines.js';
import type { TrialRow } from './figures.js';
import { figure } from './format.js';

const WIDTH = 760;
const BARS_FROM = 200;
const LONGEST_BAR = 470;
const ROW = 18;
const GAP = 12;
const TOP = 48;

const text = (x: number, y: number, content: string, attributes: string = ''): string =>
  `<text x="${x}" y="${y}"${attributes}>${content}</text>`;

/** Bars of the median step, on a scale of its own for each workload that has peers. */
export function chart(trials: readonly TrialRow[]): string {
  const title = 'Median step, shorter is better. Each workload has its own scale.';
  const marks = [text(16, 26, title, ' font-size="14"')];
  let y = TOP;
  for (const name of new Set(trials.map(({ workload }) => workload))) {
    const rows = trials.filter(({ workload }) => workload === name).sort((a, b) => a.medianMs - b.medianMs);
    if (rows.length < 2) continue;
    marks.push(text(16, y + 11, name, ' font-weight="bold"'));
    for (const { engine, medianMs } of rows) {
      const length = Math.max(1, Math.round((LONGEST_BAR * medianMs) / rows[rows.length - 1].medianMs));
      const [fill, weight] = engine === OURS ? ['#0b62d6', ' font-weight="bold"'] : ['#aab2bd', ''];
      marks.push(
        text(BARS_FROM - 8, y + 11, engine, ` text-anchor="end"${weight}`),
        `<rect x="${BARS_FROM}" y="${y}" width="${length}" height="${ROW - 4}" fill="${fill}"/>`,
        text(BARS_FROM + length + 6, y + 11, `${figure(medianMs)} ms`, weight),
      );
      y += ROW;
    }
    y += GAP;
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y}" viewBox="0 0 ${WIDTH} ${y}" role="img" font-family="sans-serif" font-size="12" fill="#1c2330">`,
    `<title>${title}</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...marks,
    '</svg>\n',
  ].join('\n');
}
