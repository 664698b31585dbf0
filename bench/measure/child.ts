// One measurement of one engine, in a process of its own: no other has shaped its heap or its compiled code.
import { loadEngine } from '../engines.js';
import { workloadNamed } from '../workloads/index.js';
import { CLOSING_SPEEDS, tunnellingShare } from './accuracy.js';
import { allocationPerStep, bytesPerBody, type Allocation } from './memory.js';
import { timeWorkload, type Trial } from './timing.js';

export interface Results {
  time: Trial;
  tunnelling: number[];
  bytesPerBody: number;
  allocation: Allocation;
}

export interface Order {
  readonly engine: string;
  /** The URL of our engine, compiled. */
  readonly bundle: string;
  readonly workload?: string;
  readonly scale: number;
}

const task = process.argv[2] as keyof Results;
const { engine, bundle, workload = '', scale } = JSON.parse(process.argv[3]) as Order;
const create = await loadEngine(engine, bundle);

async function measure(): Promise<Results[keyof Results]> {
  if (task === 'tunnelling') return CLOSING_SPEEDS.map((speed) => tunnellingShare(create, speed));
  const scene = workloadNamed(workload).create(scale);
  if (task === 'time') return timeWorkload(workloadNamed(workload), scene, create(scene));
  return task === 'bytesPerBody' ? bytesPerBody(create, scene) : allocationPerStep(create(scene));
}

// Some peers keep threads alive.
process.send?.(await measure(), () => process.exit());
