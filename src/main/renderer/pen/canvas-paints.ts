import { cssColor, mixColors, PALETTE } from '../palette.js';
import type { ColorGrid } from './pen.js';

const SPRITE_SIZE = 64;

/** Remembers what was made for each colour, and starts afresh when that has grown to `limit` entries. */
function byColor<T>(limit: number, make: (color: number) => T): (color: number) => T {
  const made = new Map<number, T>();
  return (color) => {
    let value = made.get(color);
    if (value === undefined) {
      if (made.size >= limit) made.clear();
      made.set(color, (value = make(color)));
    }
    return value;
  };
}

function paintSprite(paint: (context: CanvasRenderingContext2D) => void): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: SPRITE_SIZE, height: SPRITE_SIZE });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.setTransform(SPRITE_SIZE / 2, 0, 0, SPRITE_SIZE / 2, SPRITE_SIZE / 2, SPRITE_SIZE / 2);
  paint(context);
  return canvas;
}

export const styleOf = byColor(20_000, (color) => cssColor(color));

export const glowSprite = byColor(256, (color) =>
  paintSprite((context) => {
    const gradient = context.createRadialGradient(0, 0, 0, 0, 0, 1);
    for (let stop = 0; stop <= 8; stop++) gradient.addColorStop(stop / 8, cssColor(color, (1 - stop / 8) ** 2));
    context.fillStyle = gradient;
    context.fillRect(-1, -1, 2, 2);
  }),
);

/** Shades the unit circle as the WebGL pen's shader does. */
export const ballGradient = byColor(256, (color) => {
  const context = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
  const gradient = context.createRadialGradient(-0.35, -0.4, 0, -0.35, -0.4, 1.55);
  gradient.addColorStop(0, cssColor(mixColors(color, PALETTE.white, 0.45)));
  gradient.addColorStop(0.3, cssColor(color));
  gradient.addColorStop(1, cssColor(mixColors(color, 0, 0.6)));
  return gradient;
});

const gridSprites = new WeakMap<ColorGrid, { context: CanvasRenderingContext2D; image: ImageData }>();

/** A canvas with one pixel for each of the grid's present colours. */
export function gridSprite(grid: ColorGrid): HTMLCanvasElement {
  const { columns: width, rows: height, colors } = grid;
  let sprite = gridSprites.get(grid);
  if (!sprite) {
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const context = canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
    gridSprites.set(grid, (sprite = { context, image: new ImageData(width, height) }));
  }
  const { data } = sprite.image;
  for (let at = 0; at < colors.length; at++) {
    data[4 * at] = colors[at] >> 16;
    data[4 * at + 1] = (colors[at] >> 8) & 255;
    data[4 * at + 2] = colors[at] & 255;
    data[4 * at + 3] = 255;
  }
  sprite.context.putImageData(sprite.image, 0, 0);
  return sprite.context.canvas;
}
