import { vec3, type Random, type Vec3 } from 'kollision';

/** A cave is a chain of rooms in a grid of cells, under the ground at y = 0. */
export const GRID = Object.freeze({ columns: 6, rows: 4, width: 64, height: 56 });
/** Half the width of the opening between two rooms. A large boulder sticks in a narrow one. */
export const MOUTH = Object.freeze({ wide: 12, narrow: 6.5 });

/** Anticlockwise. */
export type Side = 'bottom' | 'right' | 'top' | 'left';

export interface Mouth {
  readonly side: Side;
  readonly centre: Vec3;
  readonly halfWidth: number;
}

/** What a room holds. A `choke` is a narrow shaft with a boulder in it, and a `nest` has bots. */
export type Feature = 'boulders' | 'turret' | 'blades' | 'lift' | 'choke' | 'nest' | 'pad' | 'reactor';

export interface Room {
  readonly centre: Vec3;
  readonly feature: Feature;
  /** Towards the surface, and towards the reactor. */
  readonly entrance: Mouth;
  readonly exit: Mouth | undefined;
  /** Whether a door closes its entrance. */
  readonly door: boolean;
}

const OPPOSITE = { bottom: 'top', top: 'bottom', left: 'right', right: 'left' } as const;
const LONGEST_RUN = 3;
/** How far a mouth may be from the middle of its side. */
const MOUTH_SHIFT = 5;

export function cellCentre(column: number, row: number): Vec3 {
  return vec3((column - (GRID.columns - 1) / 2) * GRID.width, -(row + 0.5) * GRID.height);
}

export function inCell(centre: Vec3, { x, y }: Vec3): boolean {
  return Math.abs(x - centre.x) <= GRID.width / 2 && Math.abs(y - centre.y) <= GRID.height / 2;
}

/** The rooms of cave number `cave`, from the surface to the reactor: along each row, and down a shaft to the next. */
export function planCave(cave: number, random: Random): Room[] {
  const rows = Math.min(GRID.rows, cave + 1);
  const rooms: Room[] = [];
  let column = random.int(0, GRID.columns - 1);
  let entrance: Mouth = { side: 'top', centre: vec3(cellCentre(column, 0).x, 0), halfWidth: MOUTH.wide };
  for (let row = 0; row < rows; row++) {
    const last = row === rows - 1;
    const run = last ? LONGEST_RUN : random.int(2, LONGEST_RUN);
    const way = random.pick([1, -1].filter((sign) => column + sign * run >= 0 && column + sign * run < GRID.columns));
    for (let place = 0; place <= run; place++) {
      const centre = cellCentre(column + way * place, row);
      const feature = featureAt({ row, last, place, run }, random);
      const side = place < run ? (way > 0 ? 'right' : 'left') : 'bottom';
      const exit = feature === 'reactor' ? undefined : mouthOf(centre, side, feature, random);
      const door = feature === 'reactor' || (place > 0 && cave > 1 && random.chance(0.25));
      rooms.push({ centre, feature, entrance, exit, door });
      if (exit) entrance = { ...exit, side: OPPOSITE[side] };
    }
    column += way * run;
  }
  return rooms;
}

/** Every row has somewhere to refuel: a lift at its end, or a pad just before that. */
function featureAt(at: { row: number; last: boolean; place: number; run: number }, random: Random): Feature {
  const { row, last, place, run } = at;
  const hasLift = !last && row % 2 === 0;
  if (place === 0) return row === 0 ? 'boulders' : 'turret';
  if (place === run) return last ? 'reactor' : hasLift ? 'lift' : 'choke';
  if (place === run - 1 && !hasLift) return 'pad';
  if (row === 0 && place === 1) return 'turret';
  return last ? 'blades' : random.pick(['turret', 'blades', 'nest'] as const);
}

function mouthOf({ x, y }: Vec3, side: Side, feature: Feature, random: Random): Mouth {
  if (side === 'bottom') {
    return { side, centre: vec3(x, y - GRID.height / 2), halfWidth: feature === 'choke' ? MOUTH.narrow : MOUTH.wide };
  }
  const centre = vec3(
    x + (side === 'right' ? GRID.width : -GRID.width) / 2,
    y + random.range(-MOUTH_SHIFT, MOUTH_SHIFT),
  );
  return { side, centre, halfWidth: MOUTH.wide };
}
