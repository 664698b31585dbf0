import { Vector } from '../../common/vector.js';
import { type Constraints, Start } from './constraints.js';
import { type LinearSystem, Unknown } from './linear-system.js';

/** Of the centre of mass, along an axis. */
function meanSpeed({ unknowns: v, bodyCount }: LinearSystem, axis: number): number {
  let mass = 0;
  let momentum = 0;
  for (let at: number = Unknown.size; at < bodyCount * Unknown.size; at += Unknown.size) {
    mass += 1 / v[at + Unknown.inverseMass];
    momentum += v[at + axis] / v[at + Unknown.inverseMass];
  }
  return momentum / mass;
}

const drift = new Vector();

/**
 * A solve that was cut short may have added energy. If so, all speeds are scaled down until it has not: those about the
 * centre of mass, for an island that leans on nothing.
 */
export function keepEnergy({ system, starts, supports }: Constraints): void {
  const { unknowns: v, bodyCount } = system;
  const isFree = supports.length === 0;
  let before = 0;
  let after = 0;
  let work = 0;
  if (isFree) drift.set(meanSpeed(system, 0), meanSpeed(system, 1), meanSpeed(system, 2));
  else drift.set(0, 0, 0);
  for (let body = 1; body < bodyCount; body++) {
    const mass = 1 / v[body * Unknown.size + Unknown.inverseMass];
    for (let k = 0; k < 3; k++) {
      const mean = k === 0 ? drift.x : k === 1 ? drift.y : drift.z;
      const kick = starts[body * Start.size + Start.kick + k];
      const was = starts[body * Start.size + k] + (isFree ? kick - mean : 0);
      const is = v[body * Unknown.size + k] - mean;
      before += mass * was * was;
      after += mass * is * is;
      if (!isFree) work += mass * is * kick;
    }
  }
  if (after - 2 * work <= before) return;
  const share = (work + Math.sqrt(work * work + after * before)) / after;
  for (let at: number = Unknown.size; at < bodyCount * Unknown.size; at += Unknown.size) {
    v[at] = drift.x + share * (v[at] - drift.x);
    v[at + 1] = drift.y + share * (v[at + 1] - drift.y);
    v[at + 2] = drift.z + share * (v[at + 2] - drift.z);
  }
}
