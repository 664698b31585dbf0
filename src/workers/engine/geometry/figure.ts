import { WALL } from '../geometry/solid.js';
import { NONE } from '../../../protocol/layout.js';
import { ShapeRecord, ShapeType } from '../../../protocol/shape-records.js';
import type { Bounds } from '../../../protocol/settings.js';
import { FLIGHT, RADIUS, type Bodies } from '../state/bodies.js';
import { rotationAxes } from './rotation.js';
import { Solid } from './solid.js';

/** A box along the world's axes: three minima, then three maxima. */
export const MAX = 3;
export const EXTENTS = 6;

/** A body's hit objects, turned with it and ready for the tests. */
export class Figure {
  readonly axes = new Float64Array(9);
  /** Only the first `count` are in use. */
  readonly solids = [new Solid(this.axes)];
  count = 0;
  /** For the walls: where each stands along its axis. */
  readonly planes = new Float64Array(EXTENTS);
  slot: number = NONE;
  private epoch = 0;
  private readonly turn = new Float64Array(4);

  load(bodies: Bodies, slot: number): void {
    if (slot === this.slot && bodies.shapeEpoch === this.epoch) return;
    this.slot = slot;
    this.epoch = bodies.shapeEpoch;
    const list = bodies.shapeLists[slot];
    if (list !== NONE) {
      this.loadAxes(bodies);
      return this.loadList(bodies.shapes.packet.data, list);
    }
    const ball = this.solids[0];
    ball.type = ShapeType.sphere;
    ball.centre.set(0, 0, 0);
    ball.radius = bodies.flights[slot * FLIGHT + RADIUS];
    this.count = 1;
  }

  loadAxes(bodies: Bodies): void {
    bodies.copyOrientation(this.slot, this.turn, 0);
    rotationAxes(this.turn, 0, this.axes);
  }

  /** Takes shapes in the protocol's layout, and turns them by `axes`. */
  loadList(data: Float64Array, start: number): void {
    this.#setCount(data[start] | 0);
    for (let i = 0, at = start + 1; i < this.count; i++, at += ShapeRecord.size) {
      const solid = this.solids[i];
      const { centre, half } = solid;
      solid.type = data[at + ShapeRecord.type] | 0;
      centre.read(data, at + ShapeRecord.offset);
      centre.outOfFrame(this.axes);
      half.read(data, at + ShapeRecord.half);
      solid.radius = solid.type === ShapeType.box ? Math.sqrt(half.dot(half)) : half.x;
    }
  }

  /** The walls at −x, +x, −y, +y, −z, +z. A planar world has no use for the last two. */
  loadWalls(bounds: Bounds | null, planar: boolean): void {
    this.#setCount(bounds ? (planar ? 4 : 6) : 0);
    for (let i = 0; bounds && i < this.count; i++) {
      const wall = this.solids[i];
      const axis = (['x', 'y', 'z'] as const)[i >> 1];
      wall.type = WALL;
      this.planes[i] = wall.centre[axis] = (i % 2 === 0 ? bounds.min : bounds.max)[axis];
      wall.half[axis] = i % 2 === 0 ? -1 : 1;
    }
  }

  /** The tightest box along the world's axes, from the body's position. */
  extents(box: Float64Array): void {
    const { axes } = this;
    for (let i = 0; i < 3; i++) {
      let min = Infinity;
      let max = -Infinity;
      for (let index = 0; index < this.count; index++) {
        const { type, centre, half, radius } = this.solids[index];
        const middle = i === 0 ? centre.x : i === 1 ? centre.y : centre.z;
        const reach =
          type === ShapeType.box
            ? half.x * Math.abs(axes[i]) + half.y * Math.abs(axes[3 + i]) + half.z * Math.abs(axes[6 + i])
            : radius;
        min = Math.min(min, middle - reach);
        max = Math.max(max, middle + reach);
      }
      box[i] = min;
      box[MAX + i] = max;
    }
  }

  #setCount(count: number): void {
    this.count = count;
    while (this.solids.length < count) this.solids.push(new Solid(this.axes));
  }
}
