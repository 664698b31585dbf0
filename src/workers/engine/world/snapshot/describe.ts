import * as vec from '../../../../math/vec.js';
import type { BodyState } from '../../../../protocol/bodies.js';
import type { PairState } from '../../../../protocol/contacts.js';
import { NONE, readQuat, readVec3 } from '../../../../protocol/layout.js';
import type { WorldState } from '../../../../protocol/link.js';
import { decodeGeometry, type GeometryShape, readShape, ShapeRecord } from '../../../../protocol/shape-records.js';
import type { Shape } from '../../../../protocol/shapes.js';
import { Spin } from '../../../../protocol/trajectory.js';
import { type Bodies, DEFAULT_EXTRAS, Extra } from '../../bodies/bodies.js';
import { ASLEEP, ATTACHED, IMMOVABLE, INTANGIBLE, ONE_WAY } from '../../bodies/flags.js';
import type { PairTable } from '../../bodies/pair-table.js';
import { Place, TOUCHING } from '../../dynamics/lasting/contact-table.js';
import type { Compound } from '../../shapes/compound.js';
import type { Geometry } from '../../shapes/geometry.js';
import type { Simulation } from '../simulation.js';

/** By the pair table's states. */
const PAIR_NAMES: readonly PairState[] = [
  'inside',
  'passing',
  'overlapping',
  'passing',
  'overlapping',
  'overlapping',
  'passing',
];

/** As ids, the bounds always second, in an order that does not depend on the world's history. */
export function pairsByAge(pairs: PairTable, { ids }: Bodies): [a: number, b: number, state: number][] {
  const list: [number, number, number][] = [];
  for (const [record, state] of pairs.states.entries()) {
    if (state === NONE) continue;
    const [low, high] = [0, 1].map((end) => ids[pairs.index.partners[2 * record + end]]).sort((a, b) => a - b);
    list.push(low === 0 ? [high, low, state] : [low, high, state]);
  }
  return list.sort((one, other) => one[0] - other[0] || one[1] - other[1]);
}

/** Bodies that share a geometry share its points here too. */
type Decoded = Map<Geometry, GeometryShape>;

function describeShapes({ list, geometries }: Compound, decoded: Decoded): Shape[] {
  return Array.from({ length: list[0] }, (_, shape) => {
    const geometry = geometries[shape];
    if (geometry && !decoded.has(geometry)) decoded.set(geometry, decodeGeometry(geometry.record));
    return readShape(list, 1 + shape * ShapeRecord.size, geometry && decoded.get(geometry));
  });
}

function describeSparse(bodies: Bodies, slot: number, now: number): Partial<BodyState> {
  const given = (key: 'gravityScale' | 'friction' | 'maxSpeed'): Partial<BodyState> =>
    bodies.extra(slot, Extra[key]) === DEFAULT_EXTRAS[Extra[key]] ? {} : { [key]: bodies.extra(slot, Extra[key]) };
  const flags = bodies.flags[slot];
  const spin = bodies.turnsAt(slot, now) && (flags & ATTACHED) === 0 ? bodies.spinOf(slot) : undefined;
  const seconds = spin ? spin[Spin.until] - now : Infinity;
  return {
    ...given('gravityScale'),
    ...given('friction'),
    ...given('maxSpeed'),
    ...((flags & ONE_WAY) !== 0 && { oneWay: readVec3(bodies.extras, slot * Extra.size + Extra.oneWay) }),
    ...(spin && { angularVelocity: readVec3(spin, Spin.rate) }),
    ...(spin && seconds < Infinity && { turningTo: { orientation: readQuat(spin, Spin.end), seconds } }),
    ...((flags & ASLEEP) !== 0 && { asleep: true }),
  };
}

function describeBody({ parts, settings }: Simulation, slot: number, decoded: Decoded): BodyState {
  const { bodies, clock, attachments } = parts;
  const { flags, ids } = bodies;
  const left = (field: number): number => Math.max(0, bodies.extra(slot, field) - clock.now);
  const [x, y, z] = [0, 1, 2].map((i) => bodies.extra(slot, Extra.acceleration + i));
  const [motion, turn] = [new Float64Array(6), new Float64Array(4)];
  const root = attachments.rootOf(slot);
  bodies.copyMotion(slot, clock, motion, 0);
  bodies.copyOrientation(slot, clock.now, turn);
  return {
    id: ids[slot],
    kind: settings.kinds[bodies.kinds[slot]],
    position: readVec3(motion, 0),
    velocity: readVec3(motion, 3),
    orientation: readQuat(turn, 0),
    shapes: describeShapes(bodies.shapesOf(slot), decoded),
    mass: bodies.masses[slot],
    immovable: (flags[slot] & IMMOVABLE) !== 0,
    restitution: bodies.restitutions[slot],
    acceleration: { x, y, z },
    drag: bodies.extra(slot, Extra.drag),
    lifetime: left(Extra.expiry),
    intangible: (flags[slot] & INTANGIBLE) === 0 || left(Extra.tangibleFrom) < 1e-9 ? 0 : left(Extra.tangibleFrom),
    pierce: bodies.extra(slot, Extra.pierce),
    ignores: bodies.extra(slot, Extra.ignores) === NONE ? null : bodies.extra(slot, Extra.ignores),
    attachedTo: root === slot ? null : ids[root],
    ...describeSparse(bodies, slot, clock.now),
  };
}

function describeTouching({ parts: { bodies, table }, settings }: Simulation): NonNullable<WorldState['touching']> {
  const kindOf = (slot: number): string => settings.kinds[bodies.kinds[slot]];
  const touching = table.all().filter((contact) => table.has(contact, TOUCHING) && table.counts[contact] > 0);
  return touching.map((contact) => {
    const [a, b, at] = [table.a(contact), table.b(contact), contact * Place.size];
    const places = table.places.slice(0, table.counts[contact]).map((place) => ({
      body: bodies.ids[b],
      kind: kindOf(b),
      normal: vec.sub(vec.zero, readVec3(place, at + Place.normal)),
      shape: place[at + Place.shapeA],
      otherShape: place[at + Place.shapeB],
    }));
    return { a: bodies.ids[a], kindA: kindOf(a), places };
  });
}

export function describeWorld(simulation: Simulation): WorldState {
  const { bodies, pairs, clock, commands } = simulation.parts;
  const decoded: Decoded = new Map();
  const touching = describeTouching(simulation);
  return {
    time: clock.now,
    nextId: commands.nextId,
    settings: structuredClone(simulation.settings),
    bodies: bodies.slotsByAge().map((slot) => describeBody(simulation, slot, decoded)),
    pairs: pairsByAge(pairs, bodies).map(([a, b, state]) => ({ a, b, state: PAIR_NAMES[state] })),
    ...(touching.length > 0 && { touching }),
  };
}
