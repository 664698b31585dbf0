// Piles and crowds are nearly all pairs of plain balls. With loops of their own for those, a step is a tenth faster.
import { SLOT_BITS } from '../../../../protocol/layout.js';
import type { IntList } from '../../common/int-list.js';
import { type Constraints, Detail, Start, Surface } from './constraints.js';
import { type ContactTable, Place, SOLVED } from './contact-table.js';
import { Row, Unknown } from './linear-system.js';

/** Measures these contacts, which have one place each, and adds their rows. `numbers` has each slot's body. */
export function addBallRows(pairs: IntList, table: ContactTable, numbers: Int32Array, constraints: Constraints): void {
  const first = constraints.addBallRows(pairs);
  const { starts, details, seconds, warmth } = constraints;
  const { rows, ends, unknowns, rowCount, planar } = constraints.system;
  const { data: contacts } = constraints.contacts;
  const { states } = table;
  const { partners } = table.index;
  const places = table.places[0];
  for (let next = first; next < rowCount; next++) {
    const row = next & SLOT_BITS;
    const contact = contacts[row] & SLOT_BITS;
    const bodyA = (ends[2 * row] = numbers[partners[2 * contact + 1]] & SLOT_BITS);
    const bodyB = (ends[2 * row + 1] = numbers[partners[2 * contact]] & SLOT_BITS);
    const a = bodyA * Start.size;
    const b = bodyB * Start.size;
    const at = row * Row.size;
    const from = contact * Place.size;
    const detail = row * Detail.size;
    const dx = starts[b + Start.position] - starts[a + Start.position];
    const dy = starts[b + Start.position + 1] - starts[a + Start.position + 1];
    const dz = starts[b + Start.position + 2] - starts[a + Start.position + 2];
    const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
    const inverse = 1 / (planar && dz !== 0 ? Math.sqrt(dx * dx + dy * dy) : distance);
    // Two at one centre keep the normal that they had.
    const nx = (rows[at] = inverse < Infinity ? (places[from] = dx * inverse) : places[from]);
    const ny = (rows[at + 1] = inverse < Infinity ? (places[from + 1] = dy * inverse) : places[from + 1]);
    const nz = (rows[at + 2] = planar ? 0 : inverse < Infinity ? (places[from + 2] = dz * inverse) : places[from + 2]);
    const widthA = starts[a + Start.width];
    const widthB = starts[b + Start.width];
    const gap = distance - (widthA + widthB) / 2;
    const frictionA = starts[a + Start.friction];
    const frictionB = starts[b + Start.friction];
    states[contact] |= SOLVED;
    rows[at + Row.mass] =
      1 / (unknowns[bodyA * Unknown.size + Unknown.inverseMass] + unknowns[bodyB * Unknown.size + Unknown.inverseMass]);
    rows[at + Row.target] = -(gap + Math.abs(gap)) / (2 * seconds);
    rows[at + Row.impulse] = warmth * places[from + Place.impulse];
    details[detail + Detail.gap] = places[from + Place.gap] = gap;
    details[detail + Detail.width] = (widthA + widthB - Math.abs(widthA - widthB)) / 2;
    details[detail + Detail.approach] =
      (starts[a] - starts[b]) * nx + (starts[a + 1] - starts[b + 1]) * ny + (starts[a + 2] - starts[b + 2]) * nz;
    details[detail + Detail.friction] = frictionA > frictionB ? frictionA : frictionB;
    if (frictionA + frictionB > 0) addFriction(row, places, from, constraints);
  }
}

function addFriction(
  row: number,
  places: Float64Array,
  from: number,
  { rubbing, surfaces, warmth }: Constraints,
): void {
  rubbing.push(row);
  for (let k = 0; k < 3; k++) {
    surfaces[row * Surface.size + k] = warmth * places[from + Place.friction + k];
    surfaces[row * Surface.size + Surface.velocity + k] = 0;
  }
}
