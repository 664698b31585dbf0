import type { PlayMode } from 'kollision/plugins';
import { MODE_NAMES, MODES, stageName } from '../modes.js';
import { MILESTONES } from '../play/milestones.js';
import { ranking, type HighScore, type HighScores } from '../storage/high-scores.js';
import { hasReached } from '../storage/milestones.js';
import type { Profile } from '../storage/profile.js';
import { byId, element, formatNumber } from './dom.js';

function scoreTable(mode: PlayMode, entries: readonly HighScore[]): HTMLElement {
  const row = (tag: 'th' | 'td', ...cells: string[]): HTMLElement =>
    element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
  const rows = entries.map(({ name, wave, score }, at) =>
    row('td', String(at + 1), name || 'Pilot', String(wave), formatNumber(score)),
  );
  if (rows.length === 0) rows.push(element('tr', {}, element('td', { colspan: '4', class: 'dim' }, 'No score yet.')));
  return element(
    'table',
    {},
    element('caption', {}, MODE_NAMES[mode]),
    row('th', '#', 'Name', stageName(mode), 'Score'),
    ...rows,
  );
}

export function fillRecords({ scores, milestones }: Profile): void {
  byId('score-tables').replaceChildren(...MODES.map((mode) => scoreTable(mode, ranking(scores.value, mode))));
  const reached = MILESTONES.filter(({ id }) => hasReached(milestones.value, id));
  byId('milestones-heading').textContent = `Milestones: ${reached.length} of ${MILESTONES.length}`;
  byId('milestones').replaceChildren(
    ...MILESTONES.map(({ id, label, description }) => {
      const done = hasReached(milestones.value, id);
      return element(
        'li',
        { class: done ? 'reached' : '' },
        element('span', { role: 'img', 'aria-label': done ? 'Reached' : 'Not reached' }, done ? '★' : '☆'),
        element('strong', {}, label),
        element('span', {}, description),
      );
    }),
  );
}

/** On the title screen's buttons. */
export function fillBestScores(scores: HighScores): void {
  for (const mode of MODES) {
    const best = ranking(scores, mode).at(0);
    byId(`best-${mode}`).textContent = best ? `Best ${formatNumber(best.score)}` : '';
  }
}
