// The engine's own tests for two shapes, for tools and teaching. They need no world.
import { checkObject, checkOrientation, checkShapes, checkVector } from '../../../protocol/checks.js';
import { readVec3, writeUnitQuat } from '../../../protocol/layout.js';
import { shapeListSize, writeShapes } from '../../../protocol/shape-records.js';
import { LIMITS } from '../../../protocol/limits.js';
import { UNTURNED, type Quat, type Shape, type Vec3 } from '../../../protocol/shapes.js';
import { ROUND_OFF } from './encounter.js';
import { EXTENTS, Figure, MAX } from './figure.js';
import { Gauge } from './gauge.js';
import { pairingOf } from './pairings.js';
import { rotationAxes } from './rotation.js';
import { clampToBox, type Solid } from './solid.js';
import { Vector } from './vector.js';

/** A shape, as it stands on a body with this position and orientation. */
export interface Posed {
  readonly shape: Shape;
  readonly position: Vec3;
  readonly orientation?: Quat;
}

export interface Separation {
  /** Boxes that touch overlap, and so does a point on a box. A sphere has to reach in. Two points never do. */
  readonly overlaps: boolean;
  /** Negative for a depth. Between a box and a box or point, a gap is the widest along any separating axis. */
  readonly gap: number;
  /** From `a` to `b`. */
  readonly normal: Vec3;
  /** One that both share, if they touch or overlap. */
  readonly point: Vec3;
}

const plain = ({ x, y, z }: Vector): Vec3 => ({ x, y, z });

/** The figure's one solid has its centre in world space. */
function figureOf(name: string, posed: Posed): Figure {
  checkObject(name, posed);
  const { shape, position, orientation = UNTURNED } = posed;
  checkShapes([shape]);
  checkVector(`${name}.position`, position);
  checkOrientation(`${name}.orientation`, orientation);
  const figure = new Figure();
  const data = new Float64Array(shapeListSize(1));
  writeUnitQuat(data, 0, orientation);
  rotationAxes(data, 0, figure.axes);
  writeShapes(data, 0, [shape], []);
  figure.loadList(data, 0);
  const { centre } = figure.solids[0];
  centre.set(centre.x + position.x, centre.y + position.y, centre.z + position.z);
  return figure;
}

function prepare(one: Posed, other: Posed): [Solid, Solid, Gauge] {
  const [a, b] = [figureOf('a', one).solids[0], figureOf('b', other).solids[0]];
  const gauge = new Gauge();
  gauge.offset.copy(b.centre);
  gauge.offset.subtract(a.centre);
  gauge.margin = ROUND_OFF * Math.max(Math.sqrt(a.centre.dot(a.centre)), a.radius, b.radius);
  return [a, b, gauge];
}

/** The overlap test for two shapes at rest. */
export function separation(a: Posed, b: Posed): Separation {
  const pair = prepare(a, b);
  const [first, second, gauge] = pair;
  pairingOf(first, second).separate(...pair);
  pairingOf(first, second).locate(...pair);
  gauge.point.add(first.centre);
  return { overlaps: gauge.overlaps, gap: gauge.gap, normal: plain(gauge.normal), point: plain(gauge.point) };
}

/** When two shapes begin and cease to overlap, if `b` moves at `velocity` relative to `a`. The past counts too. */
export function sweep(
  a: Posed,
  b: Posed,
  velocity: Vec3,
): { readonly enter: number; readonly exit: number } | undefined {
  const [first, second, gauge] = prepare(a, b);
  checkVector('velocity', velocity, 2 * LIMITS.speed);
  gauge.velocity.set(velocity.x, velocity.y, velocity.z);
  return pairingOf(first, second).sweep(first, second, gauge) ? { enter: gauge.enter, exit: gauge.exit } : undefined;
}

/** The point of a shape that is nearest to `point`: that itself, if it is inside. */
export function nearestPoint(posed: Posed, point: Vec3): Vec3 {
  const [solid] = figureOf('the shape', posed).solids;
  const way = new Vector();
  checkVector('point', point);
  way.set(point.x, point.y, point.z);
  way.subtract(solid.centre);
  const distance = Math.sqrt(way.dot(way));
  if (posed.shape.type === 'box') clampToBox(solid, way);
  else if (distance > solid.radius) {
    const share = solid.radius / distance;
    way.set(way.x * share, way.y * share, way.z * share);
  }
  way.add(solid.centre);
  return plain(way);
}

/** The tightest box along the world's axes. */
export function extents(posed: Posed): { readonly min: Vec3; readonly max: Vec3 } {
  const box = new Float64Array(EXTENTS);
  figureOf('the shape', posed).extents(box);
  return { min: readVec3(box, 0), max: readVec3(box, MAX) };
}
