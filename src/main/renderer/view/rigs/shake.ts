import { clamp } from '../../../../math/index.js';
import type { Pixel } from '../../camera.js';
import type { Frame } from '../frame.js';

/** The widest swing, as a share of the viewport's shorter side. */
const SWING = 0.022;
const FADE_PER_SECOND = 1.8;

/** Jolts that add up and die away in game time. */
export class Shake {
  private strength = 0;
  private since = 0;

  add(strength: number, time: number): void {
    this.strength = clamp(this.strengthAt(time) + strength, 0, 1);
    this.since = time;
  }

  /** How far the picture is thrown, in pixels. */
  offset({ time, reducedMotion }: Frame, shorterSide: number): Pixel {
    const swing = reducedMotion ? 0 : SWING * shorterSide * this.strengthAt(time) ** 1.5;
    return {
      x: swing * (0.6 * Math.sin(71 * time) + 0.4 * Math.sin(113 * time + 1)),
      y: swing * (0.6 * Math.cos(83 * time) + 0.4 * Math.sin(59 * time + 2)),
    };
  }

  private strengthAt(time: number): number {
    return Math.max(0, this.strength - FADE_PER_SECOND * Math.max(0, time - this.since));
  }
}
