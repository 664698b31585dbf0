import { checkShapes } from '../../../../protocol/check-shapes.js';
import { checkCount, checkNumber } from '../../../../protocol/check-values.js';
import { FIRST_SLOT, NONE } from '../../../../protocol/layout.js';
import { LIMITS } from '../../../../protocol/limits.js';
import {
  decodeGeometry,
  encodeGeometry,
  GeometryRecord,
  type GeometryShape,
  readShape,
  shapeListSize,
  ShapeRecord,
  ShapeType,
  writeShapes,
} from '../../../../protocol/shape-records.js';
import { SINCE, Spin, TRAJECTORY_SIZE } from '../../../../protocol/trajectory.js';
import { POSE } from '../../bodies/attachments.js';
import { Extra, TRAJECTORY } from '../../bodies/bodies.js';
import {
  ASLEEP,
  ATTACHED,
  HAS_EXTRAS,
  IGNORES_ONE,
  IMMOVABLE,
  IN_CONTACT,
  IN_DISTURBED,
  IN_ROUSED,
  INTANGIBLE,
  ONE_WAY,
  SPINS,
  SUPPORTED,
  TURNED,
} from '../../bodies/flags.js';
import { squaredLength } from '../../common/vector.js';
import { SQUEEZE_ROW, STREAK_ROW } from '../../dynamics/collapse-guard.js';
import { Rest } from '../../dynamics/lasting/islands.js';
import type { ShapeStore } from '../../shapes/shape-store.js';
import type { WorldParts } from '../parts.js';
import type { Simulation } from '../simulation.js';
import { checkTurn, type Numbers } from './numbers.js';
import { flagsOf, TRAITS } from './traits.js';

/** Version 1 has only the first numbers of a shape's record, and the first six traits. */
const FIRST_SHAPE_SIZE = ShapeRecord.orientation;
const FIRST_TRAITS = 6;

/** Defines the snapshot's geometries in a store, by their indices. Returns their shapes. */
export function readGeometries(numbers: Numbers, store: ShapeStore): GeometryShape[] {
  const count = numbers.version === 1 ? 0 : numbers.count('the number of geometries', 0, numbers.left);
  return Array.from({ length: count }, (_, index) => {
    const head = [
      numbers.count("a geometry's type", ShapeType.hull, ShapeType.mesh),
      numbers.number('a depth', 0),
      numbers.count('a number of points', 0, LIMITS.meshVertices),
      numbers.count('a number of triangles', 0, LIMITS.meshTriangles),
    ];
    const body = numbers.row('a geometry', 3 * (head[GeometryRecord.pointCount] + head[GeometryRecord.triangleCount]));
    const record = new Float64Array(head.length + body.length);
    record.set(head);
    record.set(body, head.length);
    const shape = decodeGeometry(record);
    checkShapes([shape]);
    store.define(index, encodeGeometry(shape));
    return shape;
  });
}

function readShapes(numbers: Numbers, geometries: readonly GeometryShape[]): Float64Array {
  const handles: number[] = [];
  const shapes = Array.from({ length: numbers.count('the number of shapes', 1, LIMITS.shapesPerBody) }, () => {
    const record = Float64Array.of(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, NONE);
    record.set(numbers.row('a shape', numbers.version === 1 ? FIRST_SHAPE_SIZE : ShapeRecord.size));
    const handle = record[ShapeRecord.geometry];
    checkCount("a shape's geometry", handle, NONE, geometries.length - 1);
    const plainest = numbers.version === 1 ? ShapeType.box : ShapeType.capsule;
    checkCount("a shape's type", record[ShapeRecord.type], 0, handle === NONE ? plainest : ShapeType.mesh);
    handles.push(handle);
    return readShape(record, 0, geometries[handle]);
  });
  const list = new Float64Array(shapeListSize(shapes.length));
  checkShapes(shapes);
  writeShapes(list, 0, shapes, handles);
  return list;
}

function readExtras(numbers: Numbers, { bodies, forces }: WorldParts, slot: number): void {
  const start = bodies.extrasOf(slot);
  const { extras } = bodies;
  extras.set(numbers.row('an acceleration', 3), start + Extra.acceleration);
  extras[start + Extra.drag] = numbers.number('a drag', 0);
  extras[start + Extra.expiry] = numbers.number('an end of life', 0, Infinity);
  extras[start + Extra.tangibleFrom] = numbers.number('an end of intangibility', 0, Infinity);
  extras[start + Extra.pierce] = numbers.count('pierce', 0);
  extras[start + Extra.ignores] = numbers.count('an ignored id', NONE);
  bodies.setFlag(slot, IGNORES_ONE, extras[start + Extra.ignores] !== NONE);
  forces.forced.add(slot);
  forces.intangible.add(slot);
  if (numbers.version === 1) return;
  extras[start + Extra.gravityScale] = numbers.number('a gravityScale', -LIMITS.speed, LIMITS.speed);
  extras[start + Extra.friction] = numbers.number('a friction', 0, LIMITS.speed);
  extras[start + Extra.maxSpeed] = numbers.number('a maxSpeed', 0, Infinity);
  extras.set(numbers.row('a one-way direction', 3), start + Extra.oneWay);
  bodies.setFlag(slot, ONE_WAY, squaredLength(extras, start + Extra.oneWay) > 0);
}

function readSpin(numbers: Numbers, now: number): Float64Array {
  const spin = new Float64Array(Spin.size);
  spin.set(numbers.row('an orientation', 4), Spin.start);
  spin[Spin.since] = numbers.number("a turn's start", 0, now);
  for (let i = 0; i < 3; i++)
    spin[Spin.rate + i] = numbers.number('an angular velocity', -LIMITS.angularSpeed, LIMITS.angularSpeed);
  spin[Spin.until] = numbers.number("a turn's end", spin[Spin.since], Infinity);
  spin.set(numbers.row('a turn', Spin.size - Spin.end), Spin.end);
  checkTurn(spin, Spin.start);
  if (spin[Spin.until] < Infinity) checkTurn(spin, Spin.end);
  return spin;
}

/** Returns the id of its carrier and its pose there, if it is attached. */
export function readBody(
  numbers: Numbers,
  { parts, settings }: Simulation,
  slot: number,
  geometries: readonly GeometryShape[],
): [number, Float64Array] | undefined {
  const { bodies, changes, guard, islands, store, commands, environment, clock } = parts;
  const id = numbers.count('an id', slot === FIRST_SLOT ? 1 : bodies.ids[slot - 1] + 1, commands.nextId - 1);
  bodies.add(slot, id, numbers.count('a kind', 1, settings.kinds.length - 1));
  const flags = flagsOf(
    numbers.count("a body's traits", 0, (1 << (numbers.version === 1 ? FIRST_TRAITS : TRAITS.length)) - 1),
  );
  bodies.masses[slot] = numbers.number('a mass', LIMITS.minMass, LIMITS.maxMass);
  bodies.restitutions[slot] = numbers.number('a restitution', 0, 1);
  bodies.trajectories.set(numbers.row('a trajectory', TRAJECTORY_SIZE), slot * TRAJECTORY);
  checkNumber("a trajectory's start", bodies.trajectories[slot * TRAJECTORY + SINCE], 0, clock.now);
  guard.rows.set(numbers.row('a count of hits', STREAK_ROW), slot * STREAK_ROW);
  if (numbers.version > 1) guard.squeezes.set(numbers.row('a count of hits', SQUEEZE_ROW), slot * SQUEEZE_ROW);
  bodies.setShapes(slot, readShapes(numbers, geometries), 0, store);
  if (flags & TURNED) {
    const turn = numbers.row('an orientation', 4);
    checkTurn(turn, 0);
    bodies.setOrientation(slot, turn, 0);
  }
  if (flags & HAS_EXTRAS) readExtras(numbers, parts, slot);
  const attachment =
    flags & ATTACHED
      ? ([numbers.count("a carrier's id", 1), numbers.row('a pose', POSE)] as [number, Float64Array])
      : undefined;
  if (flags & SPINS) bodies.setSpin(slot, readSpin(numbers, clock.now));
  if (flags & (IN_CONTACT | ASLEEP)) {
    if (!environment.hasLastingContact || flags & (IMMOVABLE | ATTACHED))
      throw new RangeError(`body ${id} cannot be in lasting contact`);
    islands.rests.set(numbers.row('a rest', Rest.size), slot * Rest.size);
  }
  bodies.flags[slot] |= flags & (IMMOVABLE | IN_CONTACT | SUPPORTED | ASLEEP | (flags & HAS_EXTRAS ? INTANGIBLE : 0));
  bodies.falls[slot] = bodies.fallOf(slot);
  if (flags & IN_CONTACT) islands.awake.add(slot);
  if (flags & IN_ROUSED) changes.roused.add(slot);
  if (flags & IN_DISTURBED) changes.disturbed.add(slot);
  changes.markChanged(slot);
  return attachment;
}
