import type { BenchScene } from '../simulation.js';
import { battle } from './battle.js';
import { gas, steeredGas } from './gas.js';

export interface Workload {
  readonly name: string;
  /** The aim for the fastest peer's median step ÷ ours. */
  readonly target?: number;
  readonly peers: readonly string[];
  /** Steps that are not timed. */
  readonly warmUp: number;
  /** The least that are timed. Accuracy is read after these. */
  readonly steps: number;
  /** `scale` multiplies the number of bodies. */
  create(scale?: number): BenchScene;
}

const FASTEST = ['rapier', 'jolt'];
const BOTH_WAYS = ['rapier', 'rapier-ccd', 'jolt', 'jolt-cast'];
const USUAL = { peers: FASTEST, warmUp: 60, steps: 100 };
const HUGE = { warmUp: 15, steps: 30 };

const sized =
  (count: number, create: (count: number) => BenchScene) =>
  (scale: number = 1): BenchScene =>
    create(Math.max(10, Math.round(count * scale)));

export const WORKLOADS: readonly Workload[] = [
  { name: 'gas-1k', target: 6, peers: BOTH_WAYS, warmUp: 600, steps: 300, create: sized(1000, gas) },
  { name: 'gas-10k', target: 10, ...USUAL, peers: BOTH_WAYS, create: sized(10_000, gas) },
  { name: 'gas-100k', target: 10, peers: FASTEST, ...HUGE, create: sized(100_000, gas) },
  {
    name: 'flat-10k',
    target: 10,
    ...USUAL,
    peers: [...FASTEST, 'box2d', 'arcade'],
    create: sized(10_000, (count) => gas(count, { fill: 0.1, planar: true })),
  },
  { name: 'dense-10k', target: 2, ...USUAL, create: sized(10_000, (count) => gas(count, { fill: 0.3 })) },
  { name: 'steered-10k', target: 2, ...USUAL, create: sized(10_000, steeredGas) },
  { name: 'battle', target: 4, ...USUAL, peers: BOTH_WAYS, create: battle },
  {
    name: 'rest-100k',
    // The peers would let these sleep, which is switched off here.
    peers: [],
    ...HUGE,
    create: sized(100_000, (count) => gas(count, { maxSpeed: 0 })),
  },
];

export function workloadNamed(name: string): Workload {
  const workload = WORKLOADS.find((known) => known.name === name);
  if (workload) return workload;
  throw new Error(`There is no workload "${name}".`);
}
