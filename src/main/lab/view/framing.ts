// How a scene is fitted into the stage.
import { vec, vec3, type Bounds, type Shape, type Vec3 } from 'kollision';
import type { Scene, SceneBody } from '../../../scene/index.js';
import type { Rectangle } from '../../renderer/camera.js';

/** Pixels at the top of each pane, for its caption. */
export const CAPTION_HEIGHT = 26;
/** Walls that are this much wider than all the bodies would leave them too small to see. */
const ROOMY = 4;

function shapeReach(shape: Shape): number {
  const size = shape.type === 'sphere' ? shape.radius : shape.type === 'box' ? vec.length(shape.size) / 2 : 0;
  return size + vec.length(shape.offset ?? vec.zero);
}

/** How far a body reaches from its position, however it is turned. */
export function reachOf({ shapes }: SceneBody): number {
  return Math.max(...shapes.map(shapeReach));
}

const sizeOf = ({ min, max }: Bounds): number => vec.distance(min, max);

function around(balls: readonly { readonly position: Vec3; readonly reach: number }[]): Bounds {
  const edge = (side: number, pick: (a: number, b: number) => number): Vec3 => {
    const along = (axis: keyof Vec3): number =>
      balls.reduce((best, { position, reach }) => pick(best, position[axis] + side * reach), -side * Infinity);
    return vec3(along('x'), along('y'), along('z'));
  };
  return { min: edge(-1, Math.min), max: edge(1, Math.max) };
}

/** The walls, or else the bodies with some room round them. */
export function overview({ bodies, bounds }: Pick<Scene, 'bodies' | 'bounds'>): Bounds {
  const balls = bodies.map((body) => ({ position: body.position, reach: reachOf(body) }));
  const { min, max } = around(balls.length > 0 ? balls : [{ position: vec.zero, reach: 0 }]);
  const size = vec.distance(min, max) || 10;
  if (bounds && sizeOf(bounds) < ROOMY * size) return bounds;
  const room = vec3(size / 8, size / 8, 0);
  return { min: vec.sub(min, room), max: vec.add(max, room) };
}

/** The time whose flight makes a middling body's arrow a handy length. */
export function arrowSecondsFor({ bodies }: Scene, view: Bounds): number {
  const speeds = Float64Array.from(bodies, ({ velocity = vec.zero }) => vec.length(velocity)).sort();
  const moving = speeds.filter((speed) => speed > 0);
  return moving.length > 0 ? sizeOf(view) / 10 / moving[moving.length >> 1] : 1;
}

/** In a row or in a column, whichever shows the view larger. */
export function paneAreas(count: number, width: number, height: number, { min, max }: Bounds): Rectangle[] {
  const scale = (across: number, down: number): number =>
    Math.min(across / (max.x - min.x), (down - CAPTION_HEIGHT) / (max.y - min.y));
  const inRow = scale(width / count, height) >= scale(width, height / count);
  return Array.from({ length: count }, (_, index) =>
    inRow
      ? { x: (index * width) / count, y: 0, width: width / count, height }
      : { x: 0, y: (index * height) / count, width, height: height / count },
  );
}
