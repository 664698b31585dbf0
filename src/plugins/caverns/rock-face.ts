import { lerp, vec, vec3, type Color, type Face, type Model, type Random, type Vec3 } from 'kollision';
import type { Corner } from '../kit/index.js';
import { sectors, type Chamber } from './outline.js';
import { GRID } from './plan.js';

/** The rock of each cave, in turn. */
const STONES: readonly Color[] = [0xa8805e, 0x5f93a8, 0x9a6bb0];
/** How far behind the plane of the game the back wall is. */
const BACK = -9;
/** The width of the light edge that shows where the rock begins. */
const RIM = 0.7;
/** Neighbouring back walls overlap by this factor, so that no seam shows the sky. */
const OVERLAP = 1.01;

export function stoneOf(cave: number): Color {
  return STONES[(cave - 1) % STONES.length];
}

function dimmed(color: Color, share: number): Color {
  return [16, 8, 0].reduce((sum, shift) => sum + (Math.round(((color >> shift) & 255) * share) << shift), 0);
}

/** A model that is put together one unlit face at a time, in shades of one colour. */
class Facets implements Model {
  readonly vertices: Corner[] = [];
  readonly faces: Face[] = [];

  constructor(
    private readonly stone: Color,
    private readonly random: Random,
  ) {}

  add(corners: readonly Vec3[], darkest: number, lightest: number = darkest): void {
    const color = dimmed(this.stone, lerp(darkest, lightest, this.random.next()));
    this.faces.push({ corners: corners.map(({ x, y, z }) => this.vertices.push([x, y, z]) - 1), color, glow: true });
  }

  /** The cut through the rock, as a fan of triangles about a point off its middle. */
  cut(corners: readonly Vec3[]): void {
    const middle = vec.scale(corners.reduce(vec.add), 1 / corners.length);
    const hub = vec.lerp(middle, this.random.pick(corners), 0.35);
    corners.forEach((corner, at) => this.add([hub, corner, corners[(at + 1) % corners.length]], 0.36, 0.44));
  }

  ground(): void {
    const [x, y] = [GRID.width / 2, GRID.height / 2];
    const [peak, height] = [this.random.range(-x, x) / 2, this.random.range(8, 26)];
    const [left, top, right] = [
      vec3(-1.3 * x, y - 3, 2 * BACK),
      vec3(peak, y + height, 2 * BACK),
      vec3(1.3 * x, y - 3, 2 * BACK),
    ];
    const foot = vec3(peak + 6, y - 3, 2 * BACK);
    this.add([left, foot, top], 0.24);
    this.add([foot, right, top], 0.15);
  }
}

const behind = (point: Vec3): Vec3 => ({ ...point, z: BACK });

/** The rock between two spokes, anticlockwise. At a mouth's lip it has three corners. */
export function rockPieces(chamber: Chamber): Vec3[][] {
  return sectors(chamber)
    .filter(([{ open }]) => !open)
    .map(([one, next]) => [one.wall, one.border, next.border, next.wall])
    .map((corners) => corners.filter((corner, at) => vec.distance(corner, corners[(at + 1) % 4]) > 0));
}

/** `surface` adds the hills behind a cell of the top row. */
export function chamberModel(chamber: Chamber, stone: Color, surface: boolean, random: Random): Model {
  const facets = new Facets(stone, random);
  for (const piece of rockPieces(chamber)) facets.cut(piece);
  const hub = vec3(random.range(-12, 12), random.range(-10, 10), BACK);
  for (const [one, next] of sectors(chamber)) {
    facets.add([hub, ...[one, next].map(({ border }) => behind(vec.scale(border, OVERLAP)))], 0.1, 0.125);
    if (one.open) continue;
    facets.add(
      [one.wall, next.wall, behind(next.wall), behind(one.wall)].map((corner) => ({ ...corner, z: 0.99 * corner.z })),
      0.19,
      0.26,
    );
    const [from, to] = [one, next].map(({ wall }) => ({ ...wall, z: 0.05 }));
    const outward = vec.scale(vec.normalize(vec.cross(vec.sub(to, from), vec.unitZ)), RIM);
    facets.add([from, vec.add(from, outward), vec.add(to, outward), to], 0.8, 1);
  }
  if (surface) facets.ground();
  return facets;
}

export function solidRockModel(stone: Color, surface: boolean, random: Random): Model {
  const facets = new Facets(stone, random);
  const [x, y] = [GRID.width / 2, GRID.height / 2];
  for (const left of [-x, 0]) {
    for (const bottom of [-y, 0]) {
      facets.cut([vec3(left, bottom), vec3(left + x, bottom), vec3(left + x, bottom + y), vec3(left, bottom + y)]);
    }
  }
  if (surface) facets.ground();
  return facets;
}
