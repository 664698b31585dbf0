import { vec } from '../../../../math/index.js';
import type { Effect } from '../../../runtime/api/index.js';
import { PALETTE } from '../../palette.js';
import type { Wires } from '../../raster/wires.js';
import { ramp, type Frame } from '../frame.js';

type Caption = Extract<Effect, { type: 'text' }>;

const SECONDS = 1.1;
const MOST = 12;
const RISE_PIXELS = 30;

/** Words that float up from a place in the world, and fade. */
export class Captions {
  private showing: { readonly caption: Caption; readonly born: number }[] = [];

  add(caption: Caption, time: number): void {
    this.showing = [...this.showing.slice(1 - MOST), { caption, born: time }];
  }

  draw({ pen, camera }: Wires, { time, reducedMotion }: Frame): void {
    for (const { caption, born } of this.showing) {
      const { position, velocity = vec.zero, text, color = PALETTE.text } = caption;
      const life = ramp(time, born + SECONDS, born);
      const pixel = life > 0 && camera.project(vec.addScaled(position, velocity, time - born));
      if (!pixel || !camera.shows(pixel)) continue;
      const rise = reducedMotion ? RISE_PIXELS : RISE_PIXELS * (1.4 - life * life);
      pen.text(text, pixel.x, pixel.y - rise, { color, size: 13, alpha: Math.min(1, 3 * life) });
    }
  }
}
