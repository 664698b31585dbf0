// What can be grabbed in a pane, and what dragging it does.
import { clamp, LIMITS, quat, vec, vec3, type Vec3 } from 'kollision';
import { sweep } from 'kollision/engine';
import type { Scene, SceneBody } from '../../../scene/index.js';
import type { Camera, Pixel } from '../../renderer/camera.js';
import type { BodyChange } from '../editor/edit.js';
import type { Placed } from '../bench/run.js';
import { reachOf } from '../editor/shapes.js';

export interface Handle {
  readonly type: 'position' | 'velocity' | 'orientation';
  readonly body: SceneBody;
  readonly point: Vec3;
}

/** With more movable bodies than this, only the selected one has handles. */
const FEW = 6;
const CLEARANCE_PIXELS = 14;

const pixelSize = (camera: Camera, point: Vec3): number => 1 / (camera.project(point)?.scale ?? Infinity);
const canTurn = ({ shapes }: SceneBody): boolean => shapes.some(({ type, offset }) => type === 'box' || offset);

export function handlesOf(scene: Scene, selected: string | undefined, camera: Camera, arrowSeconds: number): Handle[] {
  const movable = scene.bodies.filter((body) => !body.immovable);
  const shown = scene.bodies.filter((body) => body.id === selected || (movable.length <= FEW && !body.immovable));
  return shown.flatMap((body) => {
    const { position, velocity = vec.zero, orientation = quat.identity } = body;
    const clearance = CLEARANCE_PIXELS * pixelSize(camera, position);
    const beside = (direction: Vec3): Vec3 => vec.addScaled(position, direction, reachOf(body) + clearance);
    const handles: Handle[] = [];
    const tip = vec.addScaled(position, velocity, arrowSeconds);
    // A handle on the body's middle would take the place for moving it, so a slow body has its handle beside it.
    if (vec.distance(tip, position) > clearance) handles.push({ type: 'velocity', body, point: tip });
    else if (body.id === selected) handles.push({ type: 'velocity', body, point: beside(camera.up) });
    if (canTurn(body)) handles.push({ type: 'orientation', body, point: beside(quat.rotate(orientation, vec.unitX)) });
    return handles;
  });
}

export function handleAt(
  handles: readonly Handle[],
  camera: Camera,
  { x, y }: Pixel,
  slack: number,
): Handle | undefined {
  return handles.find(({ point }) => {
    const pixel = camera.project(point);
    return pixel && Math.hypot(pixel.x - x, pixel.y - y) <= slack;
  });
}

/** The smallest body under a pixel, so that one inside a larger one can be reached. */
export function bodyAt(bodies: readonly Placed[], camera: Camera, { x, y }: Pixel, slack: number): Placed | undefined {
  const { origin, direction } = camera.ray(x, y);
  const under = bodies.filter(({ body, position, orientation }) => {
    const radius = slack * pixelSize(camera, position);
    const offLine = vec.length(vec.cross(vec.sub(position, origin), direction));
    if (radius === 0 || offLine > reachOf(body) + radius) return false;
    return body.shapes.some((shape) =>
      sweep({ shape, position, orientation }, { shape: { type: 'sphere', radius }, position: origin }, direction),
    );
  });
  const offPixel = ({ position }: Placed): number => vec.length(vec.cross(vec.sub(position, origin), direction));
  return under.sort((a, b) => reachOf(a.body) - reachOf(b.body) || offPixel(a) - offPixel(b))[0];
}

/** Drops the digits that a pixel cannot tell, which keeps saved files readable. */
function tidy(value: Vec3, resolution: number, limit: number): Vec3 {
  const decimals = clamp(Math.ceil(-Math.log10(resolution)), 0, 20);
  const part = (exact: number): number => clamp(Number(exact.toFixed(decimals)) + 0, -limit, limit);
  return vec3(part(value.x), part(value.y), part(value.z));
}

/** Bodies of a planar scene are dragged in their plane, and others across the line of sight. */
export function dragged(
  { type, body }: Handle,
  [from, to]: readonly [Pixel, Pixel],
  { camera, planar, arrowSeconds }: { camera: Camera; planar: boolean; arrowSeconds: number },
): BodyChange | undefined {
  const normal = planar ? vec.unitZ : camera.forward;
  const [start, end] = [from, to].map(({ x, y }) => camera.unproject(x, y, body.position, normal));
  if (!start || !end) return undefined;
  const resolution = pixelSize(camera, body.position);
  const level = Math.abs(normal.z) === 1;
  const [before, after] = [start, end].map((point) => vec.sub(point, body.position));
  if (type === 'orientation') {
    const angle = Math.atan2(vec.dot(vec.cross(before, after), normal), vec.dot(before, after));
    return { orientation: quat.multiply(quat.fromAxisAngle(normal, angle), body.orientation ?? quat.identity) };
  }
  if (type === 'position') {
    const position = tidy(vec.add(body.position, vec.sub(end, start)), resolution, LIMITS.coordinate);
    return { position: level ? { ...position, z: body.position.z } : position };
  }
  const { velocity: old = vec.zero } = body;
  const unseen = vec.scale(normal, vec.dot(old, normal));
  const velocity = tidy(vec.addScaled(unseen, after, 1 / arrowSeconds), resolution / arrowSeconds, LIMITS.speed);
  return { velocity: level ? { ...velocity, z: old.z } : velocity };
}
