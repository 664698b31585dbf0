import { vec, type Random, type Vec3 } from '../../src/math/index.js';
import type { Bounds } from '../../src/protocol/settings.js';

interface Sphere {
  readonly centre: Vec3;
  readonly radius: number;
  readonly index: number;
}

const ATTEMPTS = 100_000;

/** Finds overlaps among spheres without any of the engines under test. */
export class SphereGrid {
  private readonly cells = new Map<number, Sphere[]>();
  private readonly cellSize: number;
  private count = 0;

  constructor(cellSize: number) {
    this.cellSize = cellSize;
  }

  add(centre: Vec3, radius: number): void {
    const sphere = { centre, radius, index: this.count++ };
    for (const key of this.keys(centre, radius)) {
      if (!this.cells.get(key)?.push(sphere)) this.cells.set(key, [sphere]);
    }
  }

  /** The spheres that this one would overlap, by their order of adding. Some may be named twice. */
  overlapping(centre: Vec3, radius: number): number[] {
    const found: number[] = [];
    for (const key of this.keys(centre, radius)) {
      for (const other of this.cells.get(key) ?? []) {
        if (vec.distance(centre, other.centre) < radius + other.radius) found.push(other.index);
      }
    }
    return found;
  }

  /** Random clear places for spheres of these radii. The largest go first, while there is room for them. */
  scatter(radii: readonly number[], { min, max }: Bounds, random: Random, planar: boolean = false): Vec3[] {
    const centres = new Array<Vec3>(radii.length);
    for (const index of [...radii.keys()].sort((a, b) => radii[b] - radii[a])) {
      const radius = radii[index];
      const along = (axis: keyof Vec3): number => random.range(min[axis] + radius, max[axis] - radius);
      let attempts = 0;
      do {
        if (attempts++ === ATTEMPTS) throw new Error(`There is no room for a sphere of radius ${radius}.`);
        centres[index] = { x: along('x'), y: along('y'), z: planar ? 0 : along('z') };
      } while (this.overlapping(centres[index], radius).length > 0);
      this.add(centres[index], radius);
    }
    return centres;
  }

  /** Distant cells may share a key, which costs a few more comparisons and misses nothing. */
  private keys({ x, y, z }: Vec3, radius: number): number[] {
    const cell = (coordinate: number): number => Math.floor(coordinate / this.cellSize);
    const keys: number[] = [];
    for (let i = cell(x - radius); i <= cell(x + radius); i++) {
      for (let j = cell(y - radius); j <= cell(y + radius); j++) {
        for (let k = cell(z - radius); k <= cell(z + radius); k++) keys.push((i * 1021 + j) * 1021 + k);
      }
    }
    return keys;
  }
}
