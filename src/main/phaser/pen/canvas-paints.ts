import { cssColor, mixColors, PALETTE } from '../palette.js';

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
