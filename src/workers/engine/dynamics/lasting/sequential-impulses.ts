// Sequential impulses with Coulomb friction, after Catto (2005), hastened by nonsmooth conjugate gradients, after
// Silcowitz-Hansen, Niebe and Erleben (2010).
import { type Constraints, Link, Mover, Row } from './constraints.js';

/** A solve is done once no velocity changes by more than this share of the fastest. */
const CONVERGED = 1e-9;

function applyNormal({ movers, rows, links }: Constraints, row: number, impulse: number): void {
  const at = row * Row.size;
  const a = links[row * Link.size + Link.a] * Mover.size;
  const b = links[row * Link.size + Link.b] * Mover.size;
  const onA = impulse * movers[a + Mover.inverseMass];
  const onB = impulse * movers[b + Mover.inverseMass];
  movers[a] -= onA * rows[at];
  movers[a + 1] -= onA * rows[at + 1];
  movers[a + 2] -= onA * rows[at + 2];
  movers[b] += onB * rows[at];
  movers[b + 1] += onB * rows[at + 1];
  movers[b + 2] += onB * rows[at + 2];
}

/** Applies the impulses that the rows start with. */
export function warmStart(constraints: Constraints): void {
  const { movers, rows, links, rowCount } = constraints;
  for (let row = 0; row < rowCount; row++) {
    const at = row * Row.size;
    if (rows[at + Row.impulse] === 0) continue;
    applyNormal(constraints, row, rows[at + Row.impulse]);
    const a = links[row * Link.size + Link.a] * Mover.size;
    const b = links[row * Link.size + Link.b] * Mover.size;
    for (let k = 0; k < 3 && rows[at + Row.friction] > 0; k++) {
      movers[a + k] -= rows[at + Row.frictionImpulse + k] * movers[a + Mover.inverseMass];
      movers[b + k] += rows[at + Row.frictionImpulse + k] * movers[b + Mover.inverseMass];
    }
  }
}

/** Returns the square of the change in slip. */
function rub({ movers, rows, links, planar }: Constraints, row: number): number {
  const at = row * Row.size;
  const a = links[row * Link.size + Link.a] * Mover.size;
  const b = links[row * Link.size + Link.b] * Mover.size;
  const f = at + Row.frictionImpulse;
  const mass = rows[at + Row.mass];
  let x = rows[f] - mass * (movers[b] - movers[a] + rows[at + Row.surface]);
  let y = rows[f + 1] - mass * (movers[b + 1] - movers[a + 1] + rows[at + Row.surface + 1]);
  let z = planar ? 0 : rows[f + 2] - mass * (movers[b + 2] - movers[a + 2] + rows[at + Row.surface + 2]);
  const along = x * rows[at] + y * rows[at + 1] + z * rows[at + 2];
  x -= along * rows[at];
  y -= along * rows[at + 1];
  z -= along * rows[at + 2];
  const most = rows[at + Row.friction] * rows[at + Row.impulse];
  const square = x * x + y * y + z * z;
  const share = square > most * most ? most / Math.sqrt(square) : 1;
  x = x * share - rows[f];
  y = y * share - rows[f + 1];
  z = z * share - rows[f + 2];
  rows[f] += x;
  rows[f + 1] += y;
  rows[f + 2] += z;
  const onA = movers[a + Mover.inverseMass];
  const onB = movers[b + Mover.inverseMass];
  movers[a] -= onA * x;
  movers[a + 1] -= onA * y;
  movers[a + 2] -= onA * z;
  movers[b] += onB * x;
  movers[b + 1] += onB * y;
  movers[b + 2] += onB * z;
  return (x * x + y * y + z * z) * (onA + onB) * (onA + onB);
}

/** Goes once through the rows. Returns the sum of the squares of the changes in speed. */
function sweep(constraints: Constraints): number {
  const { movers, rows, links, rowCount } = constraints;
  let changes = 0;
  for (let row = 0; row < rowCount; row++) {
    const at = row * Row.size;
    const a = links[row * Link.size + Link.a] * Mover.size;
    const b = links[row * Link.size + Link.b] * Mover.size;
    const nx = rows[at];
    const ny = rows[at + 1];
    const nz = rows[at + 2];
    const speed =
      (movers[b] - movers[a]) * nx + (movers[b + 1] - movers[a + 1]) * ny + (movers[b + 2] - movers[a + 2]) * nz;
    const wanted = rows[at + Row.impulse] + (rows[at + Row.target] - speed) * rows[at + Row.mass];
    // Whether a row presses is a coin toss, so nothing branches on it.
    const impulse = (wanted + Math.abs(wanted)) / 2;
    const change = impulse - rows[at + Row.impulse];
    const onA = change * movers[a + Mover.inverseMass];
    const onB = change * movers[b + Mover.inverseMass];
    rows[at + Row.impulse] = impulse;
    rows[at + Row.change] = change;
    movers[a] -= onA * nx;
    movers[a + 1] -= onA * ny;
    movers[a + 2] -= onA * nz;
    movers[b] += onB * nx;
    movers[b + 1] += onB * ny;
    movers[b + 2] += onB * nz;
    changes += (onA + onB) * (onA + onB);
    if (rows[at + Row.friction] > 0) changes += rub(constraints, row);
  }
  return changes;
}

/** Carries the impulses on in the direction that they have been taking. */
function extrapolate(constraints: Constraints, share: number): void {
  const { rows, rowCount } = constraints;
  for (let row = 0; row < rowCount; row++) {
    const at = row * Row.size;
    const further = share === 0 ? 0 : Math.max(share * rows[at + Row.trend], -rows[at + Row.impulse]);
    rows[at + Row.trend] = further + rows[at + Row.change];
    if (further === 0) continue;
    rows[at + Row.impulse] += further;
    applyNormal(constraints, row, further);
  }
}

/** Returns whether it converged within this many sweeps. */
export function solveVelocities(constraints: Constraints, sweeps: number, hastens: boolean): boolean {
  const enough = CONVERGED * constraints.fastest * CONVERGED * constraints.fastest;
  for (let left = sweeps, before = 0; left > 0; left--) {
    const changes = sweep(constraints);
    if (changes <= enough) return true;
    if (hastens && left > 1) extrapolate(constraints, changes < before ? changes / before : 0);
    before = changes;
  }
  return false;
}
