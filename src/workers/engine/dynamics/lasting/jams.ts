import * as vec from '../../../../math/vec.js';
import { readVec3, writeVec3 } from '../../../../protocol/layout.js';
import type { Vec3 } from '../../../../protocol/shapes.js';
import { type Constraints, Surface } from './constraints.js';
import { Unknown } from './linear-system.js';

/**
 * The last resort, which makes sure that nothing in an island tunnels. Bodies that would still sink into each other
 * are lumped together, with one velocity. A lump that is caught between immovable bodies goes with the slowest, and the
 * contacts of the others are listed as `crushing`.
 */
export function lumpJams(constraints: Constraints, sinksTooFar: (row: number) => boolean, crushing: Set<number>): void {
  const { system, surfaces, slots, contacts } = constraints;
  const { unknowns: velocities, ends, rowCount } = system;
  const lumps = Array.from({ length: slots.length }, (_, body) => ({
    members: [body],
    mass: 1 / velocities[body * Unknown.size + Unknown.inverseMass],
    velocity: readVec3(velocities, body * Unknown.size),
  }));
  type Lump = (typeof lumps)[number];
  const speedOf = ({ velocity }: Lump): number => vec.dot(velocity, velocity);
  const drive = ({ members }: Lump, velocity: Vec3): void => {
    for (const body of members) {
      const z = constraints.system.planar ? velocities[body * Unknown.size + 2] : velocity.z;
      writeVec3(velocities, body * Unknown.size, { ...velocity, z });
    }
  };
  const join = (one: Lump, other: Lump): void => {
    const [large, small] = one.members.length >= other.members.length ? [one, other] : [other, one];
    const mass = one.mass + other.mass;
    const leads = one.mass === other.mass ? speedOf(one) <= speedOf(other) : one.mass > other.mass;
    large.velocity =
      mass === Infinity ? (leads ? one : other).velocity : vec.lerp(one.velocity, other.velocity, other.mass / mass);
    large.mass = mass;
    for (const body of small.members) {
      large.members.push(body);
      lumps[body] = large;
    }
    drive(large, large.velocity);
  };
  const lean = (lump: Lump, row: number, sign: number): void => {
    const velocity = vec.scale(readVec3(surfaces, row * Surface.size + Surface.velocity), sign);
    if (lump.mass === Infinity && vec.dot(velocity, velocity) >= speedOf(lump)) crushing.add(contacts.data[row]);
    else drive(Object.assign(lump, { mass: Infinity, velocity }), velocity);
  };
  for (let changed = true; changed;) {
    changed = false;
    for (let row = 0; row < rowCount; row++) {
      const a = ends[2 * row];
      const b = ends[2 * row + 1];
      if (crushing.has(contacts.data[row]) || lumps[a] === lumps[b] || !sinksTooFar(row)) continue;
      if (a !== 0 && b !== 0) join(lumps[a], lumps[b]);
      else lean(lumps[a + b], row, b === 0 ? 1 : -1);
      changed = true;
    }
  }
}
