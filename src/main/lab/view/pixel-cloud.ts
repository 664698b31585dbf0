import type Phaser from 'phaser';
import type { Camera } from '../../renderer/camera.js';
import type { Stage } from '../../renderer/stage.js';
import type { Run } from '../bench/run.js';
import { KIND_COLORS } from '../colors.js';
import { reachOf } from '../editor/shapes.js';

const KEY = 'lab-pixels';
const MAX_DOT = 64;

/** ImageData's bytes are red, green, blue and alpha, which a little-endian word holds in reverse. */
const toWord = (color: number): number => 0xff000000 | ((color & 255) << 16) | (color & 0xff00) | (color >> 16);
const [FIRST_HALF, SECOND_HALF] = [KIND_COLORS[0], KIND_COLORS[3]].map(toWord);

/** Draws the bodies of all panes as dots of one texture, since a shape for each would not scale. */
export class PixelCloud {
  readonly #stage: Stage;
  readonly #texture: Phaser.Textures.CanvasTexture;
  readonly #image: Phaser.GameObjects.Image;
  readonly #reaches = new WeakMap<Run, Float32Array>();
  #picture = new ImageData(1, 1);
  #words = new Int32Array(1);

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#texture = stage.scene.textures.createCanvas(KEY, 1, 1) as Phaser.Textures.CanvasTexture;
    this.#image = stage.scene.add.image(0, 0, KEY).setOrigin(0, 0).setVisible(false);
  }

  hide(): void {
    this.#image.setVisible(false);
  }

  begin(): void {
    const [width, height] = [this.#stage.width, this.#stage.height].map(Math.ceil);
    if (width === this.#picture.width && height === this.#picture.height) return void this.#words.fill(0);
    this.#picture = new ImageData(width, height);
    this.#words = new Int32Array(this.#picture.data.buffer);
    this.#texture.setSize(width, height);
    this.#image.setTexture(KEY);
  }

  /** The first half of the scene's bodies has one colour and the rest another, which shows them mixing. */
  add(run: Run, camera: Camera): void {
    const positions = run.world.positions(run.now.time);
    const reaches = this.#reachesOf(run);
    const { matrix: m, viewport, near, focalLength } = camera;
    const { width } = this.#picture;
    const words = this.#words;
    const [left, top] = [Math.ceil(viewport.x), Math.ceil(viewport.y)];
    const [right, bottom] = [Math.floor(viewport.x + viewport.width), Math.floor(viewport.y + viewport.height)];
    for (let slot = 0; slot < reaches.length; slot++) {
      const x = positions[3 * slot];
      const y = positions[3 * slot + 1];
      const z = positions[3 * slot + 2];
      const depth = m[8] * x + m[9] * y + m[10] * z + m[11];
      // Empty slots are NaN, and fail here too.
      if (!(depth >= near)) continue;
      const size = Math.min(MAX_DOT, Math.max(1, Math.round((2 * reaches[slot] * focalLength) / depth)));
      const half = size / 2;
      const x0 = Math.round((m[0] * x + m[1] * y + m[2] * z + m[3]) / depth - half);
      const y0 = Math.round((m[4] * x + m[5] * y + m[6] * z + m[7]) / depth - half);
      const word = 2 * slot < reaches.length ? FIRST_HALF : SECOND_HALF;
      for (let row = Math.max(top, y0); row < y0 + size && row < bottom; row++) {
        const dy = row - y0 + 0.5 - half;
        const inset = size < 4 ? 0 : Math.round(half - Math.sqrt(half * half - dy * dy));
        const end = Math.min(right, x0 + size - inset);
        for (let column = Math.max(left, x0 + inset); column < end; column++) words[row * width + column] = word;
      }
    }
  }

  end(): void {
    this.#texture.context.putImageData(this.#picture, 0, 0);
    this.#texture.refresh();
    this.#image.setVisible(true);
  }

  /** By slot. A restore may move bodies to other slots, but only once some have been removed. */
  #reachesOf(run: Run): Float32Array {
    const { world, loaded } = run;
    const whole = world.bodyCount === loaded.bodies.size;
    const known = whole ? this.#reaches.get(run) : undefined;
    if (known) return known;
    const reaches = new Float32Array(loaded.bodies.size + 1);
    for (const [id, body] of loaded.bodies) if (world.has(id)) reaches[world.slotOf(id)] = reachOf(body);
    if (whole) this.#reaches.set(run, reaches);
    return reaches;
  }
}
