import { quat, trig, vec, type Body, type Vec3 } from 'kollision';

export function forward(body: Body): Vec3 {
  return quat.rotate(body.orientation, vec.unitX);
}

/** Moves a body's velocity towards the wanted one, by at most `maxChange`. */
export function steer(body: Body, wanted: Vec3, maxChange: number): void {
  const { velocity } = body;
  const change = vec.limit(vec.sub(wanted, velocity), maxChange);
  if (vec.lengthSquared(change) > 0) body.setVelocity(vec.add(velocity, change));
}

/** Swings a body's nose towards a direction, by at most `maxAngle`. In a plane it turns about z alone. */
export function turnTo(body: Body, direction: Vec3, maxAngle: number, planar: boolean): void {
  const { orientation } = body;
  if (vec.lengthSquared(direction) === 0) return;
  const goal = planar
    ? quat.aboutZ(vec.angle(direction))
    : quat.multiply(quat.between(forward(body), direction), orientation);
  body.turn(quat.turnTowards(orientation, goal, maxAngle));
}

/** Where a shot of this speed from `origin` meets a target that flies straight on; where it is, if none can. */
export function leadPoint(origin: Vec3, target: Pick<Body, 'position' | 'velocity'>, speed: number): Vec3 {
  const { position, velocity } = target;
  const offset = vec.sub(position, origin);
  const a = vec.lengthSquared(velocity) - speed * speed;
  const b = vec.dot(offset, velocity);
  const c = vec.lengthSquared(offset);
  const time = c / (Math.sqrt(b * b - a * c) - b);
  return time > 0 && time < Infinity ? vec.addScaled(position, velocity, time) : position;
}

/** Of the bodies within `cone` radians of a unit direction, the one nearest to it. */
export function nearestToLine<B extends Body>(
  origin: Vec3,
  direction: Vec3,
  cone: number,
  bodies: readonly B[],
  pointOf: (body: B) => Vec3 = (body) => body.position,
): B | undefined {
  let best: B | undefined;
  let bestCosine = trig.cos(cone);
  for (const body of bodies) {
    const cosine = vec.dot(vec.normalize(vec.sub(pointOf(body), origin)), direction);
    if (cosine > bestCosine) [best, bestCosine] = [body, cosine];
  }
  return best;
}
