import { vec, vec3, type Random, type Vec3 } from 'kollision';
import { distanceToSegment } from '../kit/index.js';
import { GRID, inCell, MOUTH, type Room, type Side } from './plan.js';

/** A line from a room's centre to its cell's border. Rock lies between `wall` and `border`; both are from the centre. */
export interface Spoke {
  readonly wall: Vec3;
  readonly border: Vec3;
  /** There is a mouth between this spoke and the next, and no rock. */
  readonly open: boolean;
}

/** A room with its walls, anticlockwise. Every wall faces the centre, so the rock between two spokes is convex. */
export interface Chamber extends Room {
  readonly spokes: readonly Spoke[];
}

/** Where a side has no mouth, its middle is flat, at this share of the way to the border. */
const FLAT = 0.82;
/** From a room's centre to a flat floor or ceiling. */
export const HEADROOM = (FLAT * GRID.height) / 2;

const SIDES: readonly { side: Side; outward: Vec3 }[] = [
  { side: 'bottom', outward: vec3(0, -GRID.height / 2) },
  { side: 'right', outward: vec3(GRID.width / 2, 0) },
  { side: 'top', outward: vec3(0, GRID.height / 2) },
  { side: 'left', outward: vec3(-GRID.width / 2, 0) },
];

export function carve(room: Room, random: Random): Chamber {
  // There must be a way round a machine.
  const least = room.feature === 'blades' || room.feature === 'lift' ? 0.78 : 0.62;
  const spokes = SIDES.flatMap(({ side, outward }) => {
    const along = vec.normalize(vec.cross(vec.unitZ, outward));
    const half = (outward.x === 0 ? GRID.width : GRID.height) / 2;
    const mouth = [room.entrance, room.exit].find((other) => other?.side === side);
    const middle = mouth ? vec.dot(vec.sub(mouth.centre, room.centre), along) : 0;
    const [from, to] = [-1, 1].map((sign) => middle + sign * (mouth?.halfWidth ?? MOUTH.wide));
    const spoke = (distance: number, share: number, open: boolean = false): Spoke => {
      const border = vec.addScaled(outward, along, distance);
      return { border, wall: vec.scale(border, share), open };
    };
    const ragged = (distance: number): Spoke => spoke(distance, random.range(least, least + 0.17));
    return [
      spoke(-half, random.range(least - 0.1, least + 0.1)),
      ragged((from - half) / 2),
      spoke(from, mouth ? 1 : FLAT, mouth !== undefined),
      spoke(to, mouth ? 1 : FLAT),
      ragged((to + half) / 2),
    ];
  });
  return { ...room, spokes };
}

/** Each spoke with the next. */
export function sectors({ spokes }: Chamber): (readonly [Spoke, Spoke])[] {
  return spokes.map((spoke, at) => [spoke, spokes[(at + 1) % spokes.length]]);
}

/** The distance from a point to the nearest rock; negative inside it. */
export function clearanceIn(chambers: readonly Chamber[], point: Vec3): number {
  if (point.y >= 0) {
    const { centre, halfWidth } = chambers[0].entrance;
    return vec.length(vec3(Math.max(0, halfWidth - Math.abs(point.x - centre.x)), point.y));
  }
  const chamber = chambers.find(({ centre }) => inCell(centre, point));
  if (!chamber) return -GRID.height;
  const local = vec.sub(point, chamber.centre);
  const leftOf = (line: Vec3, other: Vec3): boolean => vec.cross(line, other).z >= 0;
  let [distance, inRock] = [Infinity, false];
  for (const [{ wall, open }, { wall: next }] of sectors(chamber)) {
    if (open) continue;
    distance = Math.min(distance, distanceToSegment(local, wall, next));
    inRock ||= leftOf(wall, local) && leftOf(local, next) && !leftOf(vec.sub(next, wall), vec.sub(local, wall));
  }
  return inRock ? -distance : distance;
}
