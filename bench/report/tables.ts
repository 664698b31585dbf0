import { OURS } from '../engines.js';
import { CLOSING_SPEEDS } from '../measure/accuracy.js';
import { WORKLOADS } from '../workloads/index.js';
import type { Figures, TrialRow } from './figures.js';
import { figure, percent, table } from './format.js';

/** The aims other than the workloads' own ratios. */
const AT_MOST = { growth: 15, p99: 3, bytesPerBody: 500, mainShare: 0.25, kilobytes: 60, drawingMs: 6 } as const;

const verdict = (met: boolean): string => (met ? 'met' : '**missed**');

function standings(trials: readonly TrialRow[]): string {
  const rows = WORKLOADS.flatMap(({ name, target }) => {
    const byTime = trials.filter(({ workload }) => workload === name).sort((a, b) => a.medianMs - b.medianMs);
    const ours = byTime.find(({ engine }) => engine === OURS);
    const peer = byTime.find(({ engine }) => engine !== OURS);
    if (!ours || !peer || target === undefined) return [];
    const ratio = peer.medianMs / ours.medianMs;
    const outcome = ratio < 1 ? `**missed: ${peer.engine} wins**` : verdict(ratio >= target);
    return [[name, figure(ours.medianMs), peer.engine, figure(peer.medianMs), figure(ratio), `${target}: ${outcome}`]];
  });
  const head = ['Workload', 'Kollision, ms', 'Fastest peer', 'Peer, ms', 'Peer ÷ Kollision', 'Aim'];
  return table('Median step', head, rows);
}

function everyTrial(trials: readonly TrialRow[]): string {
  const head = ['Workload', 'Engine', 'Median, ms', 'p99, ms', 'Steps', 'Energy drift', 'Deepest overlap', 'Escaped'];
  const rows = trials.map((trial) => [
    trial.workload,
    trial.engine,
    figure(trial.medianMs),
    figure(trial.p99Ms),
    String(trial.steps),
    trial.energyDrift === null ? '–' : percent(trial.energyDrift),
    figure(trial.deepestOverlap),
    String(trial.escaped),
  ]);
  const spent = trials.filter(({ spentPerStep }) => spentPerStep > 0);
  const counts = spent.map(({ engine, spentPerStep }) => `${engine} ${figure(spentPerStep)}`).join(', ');
  return table('Time and accuracy', head, rows) + (counts && `Lasers spent in a mean step of battle: ${counts}.\n\n`);
}

function costs({ trials, bytesPerBody, allocation, threads, sizes }: Figures): string {
  const rows: string[][] = [];
  const limited = (what: string, value: number, limit: number, shown = figure): void =>
    void rows.push([what, shown(value), `at most ${shown(limit)}: ${verdict(value <= limit)}`]);
  const ours = new Map(trials.filter(({ engine }) => engine === OURS).map((trial) => [trial.workload, trial]));

  const [small, large] = [ours.get('gas-10k'), ours.get('gas-100k')];
  if (small && large) limited('Median of gas-100k ÷ gas-10k', large.medianMs / small.medianMs, AT_MOST.growth);
  // A step of rest-100k is shorter than the clock's jitter.
  const spread = ({ p99Ms, medianMs }: TrialRow): number => p99Ms / medianMs;
  const moving = [...ours.values()].filter(({ workload }) => workload !== 'rest-100k');
  const widest = moving.sort((a, b) => spread(b) - spread(a)).at(0);
  if (widest) limited(`Largest p99 ÷ median with bodies moving (${widest.workload})`, spread(widest), AT_MOST.p99);
  if (bytesPerBody !== undefined) limited('Bytes a body in gas-100k', bytesPerBody, AT_MOST.bytesPerBody);
  if (allocation) {
    limited('Bytes allocated in a steady step of gas-10k', allocation.median, 0);
    rows.push(['In a mean step, with those that plan the grid anew', figure(allocation.mean), '']);
  }
  if (threads) {
    const { mainMs, workerMs, events, browser } = threads;
    rows.push([`gas-10k in ${browser}: the worker's step, ms`, figure(workerMs), '']);
    rows.push([`The main thread's, with ${figure(events)} events for one subscriber, ms`, figure(mainMs), '']);
    limited('Main thread ÷ worker', mainMs / workerMs, AT_MOST.mainShare, percent);
  }
  if (sizes) {
    limited('Engine, worker and runtime, gzipped KB', sizes.kollision / 1000, AT_MOST.kilobytes);
    rows.push(['Rapier, gzipped KB', figure(sizes.rapier / 1000), '']);
  }
  return table('Growth, memory, threads and size', ['Kollision', 'Measured', 'Aim'], rows);
}

function drawingTable({ drawing }: Figures): string {
  if (!drawing) return '';
  const rows = drawing.rows.map(({ label, medianMs, p99Ms }) => [
    label,
    figure(medianMs),
    figure(p99Ms),
    `median at most ${AT_MOST.drawingMs}: ${verdict(medianMs <= AT_MOST.drawingMs)}`,
  ]);
  return `${table('Script time to draw a frame', ['Scene', 'Median, ms', 'p99, ms', 'Aim'], rows)}${drawing.method}\n\n`;
}

/** As Markdown. What was not measured is left out. */
export function tables(figures: Figures): string {
  const tunnelling = table(
    'Head-on pairs that tunnel',
    ['Engine', ...CLOSING_SPEEDS.map((speed) => `Closing at ${figure(speed)}`)],
    figures.tunnelling.map(({ engine, shares }) => [engine, ...shares.map(percent)]),
  );
  return standings(figures.trials) + everyTrial(figures.trials) + tunnelling + costs(figures) + drawingTable(figures);
}
