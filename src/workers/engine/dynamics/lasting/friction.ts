// Coulomb's friction, as one impulse across the normal that is kept within μ times the normal impulse.
import { type Constraints, Detail, Surface } from './constraints.js';
import { Row, Unknown } from './linear-system.js';

/** Applies the friction impulses that the rows start with. */
export function warmFriction({ system, surfaces, rubbing }: Constraints): void {
  const { unknowns: v, ends } = system;
  for (let i = 0; i < rubbing.length; i++) {
    const row = rubbing.data[i];
    const a = ends[2 * row] * Unknown.size;
    const b = ends[2 * row + 1] * Unknown.size;
    for (let k = 0; k < 3; k++) {
      v[a + k] -= surfaces[row * Surface.size + k] * v[a + Unknown.inverseMass];
      v[b + k] += surfaces[row * Surface.size + k] * v[b + Unknown.inverseMass];
    }
  }
}

/** Goes once through the rows with friction. Returns the sum of the squares of the changes in slip. */
export function rub({ system, surfaces, details, rubbing }: Constraints): number {
  const { unknowns: v, rows, ends, planar } = system;
  let changes = 0;
  for (let i = 0; i < rubbing.length; i++) {
    const row = rubbing.data[i];
    const at = row * Row.size;
    const a = ends[2 * row] * Unknown.size;
    const b = ends[2 * row + 1] * Unknown.size;
    const f = row * Surface.size;
    const mass = rows[at + Row.mass];
    let x = surfaces[f] - mass * (v[b] - v[a] + surfaces[f + Surface.velocity]);
    let y = surfaces[f + 1] - mass * (v[b + 1] - v[a + 1] + surfaces[f + Surface.velocity + 1]);
    let z = planar ? 0 : surfaces[f + 2] - mass * (v[b + 2] - v[a + 2] + surfaces[f + Surface.velocity + 2]);
    const along = x * rows[at] + y * rows[at + 1] + z * rows[at + 2];
    x -= along * rows[at];
    y -= along * rows[at + 1];
    z -= along * rows[at + 2];
    const most = details[row * Detail.size + Detail.friction] * rows[at + Row.impulse];
    const square = x * x + y * y + z * z;
    const share = square > most * most ? most / Math.sqrt(square) : 1;
    x = x * share - surfaces[f];
    y = y * share - surfaces[f + 1];
    z = z * share - surfaces[f + 2];
    surfaces[f] += x;
    surfaces[f + 1] += y;
    surfaces[f + 2] += z;
    const onA = v[a + Unknown.inverseMass];
    const onB = v[b + Unknown.inverseMass];
    v[a] -= onA * x;
    v[a + 1] -= onA * y;
    v[a + 2] -= onA * z;
    v[b] += onB * x;
    v[b + 1] += onB * y;
    v[b + 2] += onB * z;
    changes += (x * x + y * y + z * z) * (onA + onB) * (onA + onB);
  }
  return changes;
}
