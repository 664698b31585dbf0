import { vec, type Vec3 } from '../../../../math/index.js';
import { mixColors, PALETTE } from '../../palette.js';
import { placed } from '../../pen/signs.js';
import type { Rasteriser } from '../../raster/rasteriser.js';

/** Beyond this many, the oldest make way. */
export const MOST_PARTICLES = 700;
/** A particle's own speed falls by a factor of e in this time. */
const COASTING_SECONDS = 0.3;
const SHARD = [1, 0, -0.6, 0.7, -0.5, -0.5];

export interface Particle {
  readonly type: 'spark' | 'fire' | 'shard' | 'ring';
  readonly position: Vec3;
  /** Its own, which dies away. */
  readonly velocity: Vec3;
  /** That of its source, which stays. */
  readonly drift: Vec3;
  readonly size: number;
  readonly color: number;
  readonly born: number;
  readonly seconds: number;
}

function placeAt({ position, velocity, drift }: Particle, age: number): Vec3 {
  const coasted = COASTING_SECONDS * (1 - Math.exp(-age / COASTING_SECONDS));
  return {
    x: position.x + velocity.x * coasted + drift.x * age,
    y: position.y + velocity.y * coasted + drift.y * age,
    z: position.z + velocity.z * coasted + drift.z * age,
  };
}

/** Short-lived things whose place and look follow from their age alone, at any frame rate. */
export class Particles {
  private readonly solids: Rasteriser;
  private living: Particle[] = [];

  constructor(solids: Rasteriser) {
    this.solids = solids;
  }

  add(particle: Particle): void {
    if (this.living.push(particle) > 2 * MOST_PARTICLES) this.living = this.living.slice(-MOST_PARTICLES);
  }

  draw(time: number): void {
    this.living = this.living.filter(({ born, seconds }) => time < born + seconds).slice(-MOST_PARTICLES);
    for (const particle of this.living) if (time >= particle.born) this.drawOne(particle, time - particle.born);
  }

  private drawOne(particle: Particle, age: number): void {
    const { solids } = this;
    const { type, size, color, seconds } = particle;
    const position = placeAt(particle, age);
    const life = 1 - age / seconds;
    if (type === 'spark') {
      const tail = placeAt(particle, Math.max(0, age - 0.05));
      solids.rod(
        tail,
        position,
        size * life,
        life > 0.7 ? mixColors(color, PALETTE.white, 0.6) : color,
        Math.min(1, 2 * life),
      );
    } else if (type === 'fire') {
      solids.glow(position, size * (1 - 0.45 * life * life), color, life * Math.sqrt(life));
    } else if (type === 'ring') {
      solids.ring(position, size * (1 - 0.85 * life ** 3), 1 + 2.5 * life, color, 0.8 * life * life);
    } else {
      const pixel = solids.camera.project(position);
      if (!pixel || !solids.camera.shows(pixel) || pixel.depth < 12 * size) return;
      const angle = vec.length(particle.velocity) * 37 + (7 * age) / seconds;
      const corners = placed(SHARD, pixel.x, pixel.y, size * pixel.scale * Math.sqrt(life), angle);
      const glint = Math.round(4 * Math.sin(2 * angle)) / 4;
      solids.flat(pixel.depth, corners, mixColors(color, PALETTE.space, 0.3 + 0.25 * glint), 1);
    }
  }
}
