import type { BodyState } from '../../../protocol/bodies.js';
import type { PairState } from '../../../protocol/contacts.js';
import { FIRST_SLOT, NONE, readQuat } from '../../../protocol/layout.js';
import { readShape, ShapeRecord } from '../../../protocol/shape-records.js';
import type { WorldState } from '../../../protocol/link.js';
import type { Vec3 } from '../../../protocol/shapes.js';
import { Extra, FLIGHT, SINCE, VX, type Bodies } from '../state/bodies.js';
import { IMMOVABLE, INTANGIBLE } from '../state/flags.js';
import type { WorldCore } from '../state/world-core.js';

/** By the pair table's states. */
const PAIR_NAMES: readonly PairState[] = ['inside', 'passing', 'overlapping', 'passing', 'overlapping'];

export function slotsByAge(bodies: Bodies): number[] {
  const slots: number[] = [];
  for (let slot = FIRST_SLOT; slot < bodies.ids.length; slot++) if (bodies.isAlive(slot)) slots.push(slot);
  return slots.sort((a, b) => bodies.ids[a] - bodies.ids[b]);
}

/** As ids, the bounds always second, in an order that does not depend on the world's history. */
export function pairsByAge({ pairs, bodies }: WorldCore): [a: number, b: number, state: number][] {
  const list: [number, number, number][] = [];
  for (const [record, state] of pairs.states.entries()) {
    if (state === NONE) continue;
    const [low, high] = [0, 1].map((end) => bodies.ids[pairs.partners[2 * record + end]]).sort((a, b) => a - b);
    list.push(low === 0 ? [high, low, state] : [low, high, state]);
  }
  return list.sort((one, other) => one[0] - other[0] || one[1] - other[1]);
}

function describeBody({ bodies, clock, attachments, settings }: WorldCore, slot: number): BodyState {
  const { flights, flags, ids } = bodies;
  const f = slot * FLIGHT;
  const vector = (component: (i: number) => number): Vec3 => ({ x: component(0), y: component(1), z: component(2) });
  const left = (field: number): number => Math.max(0, bodies.extra(slot, field) - clock.now);
  const shapes = bodies.shapeList(slot);
  const turn = new Float64Array(4);
  const root = attachments.rootOf(slot);
  bodies.copyOrientation(slot, turn, 0);
  return {
    id: ids[slot],
    kind: settings.kinds[bodies.kinds[slot]],
    position: vector((i) => flights[f + i] + flights[f + VX + i] * (clock.now - flights[f + SINCE])),
    velocity: vector((i) => flights[f + VX + i]),
    orientation: readQuat(turn, 0),
    shapes: Array.from({ length: shapes[0] }, (_, i) => readShape(shapes, 1 + i * ShapeRecord.size, undefined)),
    mass: bodies.masses[slot],
    immovable: (flags[slot] & IMMOVABLE) !== 0,
    restitution: bodies.restitutions[slot],
    acceleration: vector((i) => bodies.extra(slot, Extra.acceleration + i)),
    drag: bodies.extra(slot, Extra.drag),
    lifetime: left(Extra.expiry),
    intangible: (flags[slot] & INTANGIBLE) === 0 || left(Extra.tangibleFrom) < 1e-9 ? 0 : left(Extra.tangibleFrom),
    pierce: bodies.extra(slot, Extra.pierce),
    ignores: bodies.extra(slot, Extra.ignores) === NONE ? null : bodies.extra(slot, Extra.ignores),
    attachedTo: root === slot ? null : ids[root],
  };
}

export function describeWorld(core: WorldCore): WorldState {
  return {
    time: core.clock.now,
    nextId: core.nextId,
    settings: structuredClone(core.settings),
    bodies: slotsByAge(core.bodies).map((slot) => describeBody(core, slot)),
    pairs: pairsByAge(core).map(([a, b, state]) => ({ a, b, state: PAIR_NAMES[state] })),
  };
}
