import { Random, vec, vec3, type Bounds } from 'kollision';
import type { SceneBody } from '../../../scene/index.js';
import { area, sphere } from './parts.js';

export interface GasOptions {
  readonly count: number;
  readonly width: number;
  readonly height: number;
  /** The share of the floor that the balls cover. */
  readonly density: number;
  /** In radii a second. */
  readonly speed: number;
}

/** Equal balls that are clear of each other in a flat box round the origin, listed from the bottom up. */
export function gas({ count, width, height, density, speed }: GasOptions): { bounds: Bounds; bodies: SceneBody[] } {
  const random = new Random('gas');
  const radius = Math.sqrt((density * width * height) / (count * Math.PI));
  const columns = Math.ceil(Math.sqrt((count * width) / height));
  const rows = Math.ceil(count / columns);
  const shapes = sphere(radius);
  const inCell = (cell: number, cells: number, length: number): number =>
    random.range((cell * length) / cells + radius, ((cell + 1) * length) / cells - radius) - length / 2;
  const bodies = Array.from({ length: count }, (_, index): SceneBody => {
    const position = vec3(inCell(index % columns, columns, width), inCell(Math.floor(index / columns), rows, height));
    return { id: `ball ${index + 1}`, position, velocity: vec.scale(random.direction(true), speed * radius), shapes };
  });
  return { bounds: area(-width / 2, -height / 2, width / 2, height / 2, 2 * radius), bodies };
}
