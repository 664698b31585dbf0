import Phaser from 'phaser';

/** Headless Firefox has no WebGL. Chromium must. */
export const RENDERERS = (['webgl', 'canvas'] as const).filter(
  (renderer) =>
    renderer === 'canvas' ||
    navigator.userAgent.includes('Chrome') ||
    document.createElement('canvas').getContext('webgl'),
);

/** Milliseconds for a worker to start on a busy machine. */
export const PATIENCE = 100_000;

export function addBox(width: number, height: number): HTMLElement {
  const box = document.body.appendChild(document.createElement('div'));
  box.style.cssText = `position: fixed; left: 0; top: 0; width: ${width}px; height: ${height}px`;
  return box;
}

export async function until(condition: () => unknown): Promise<void> {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 5));
}

export function nextFrame(game: Phaser.Game): Promise<void> {
  return new Promise((resolve) => game.events.once(Phaser.Core.Events.POST_RENDER, () => resolve()));
}

export function destroyed(game: Phaser.Game): Promise<void> {
  return new Promise((resolve) => game.events.once(Phaser.Core.Events.DESTROY, () => resolve()));
}

/** Reads the next frame, and returns a function that gives the red, green and blue at a CSS pixel. */
export function photograph(game: Phaser.Game): Promise<(x: number, y: number) => number[]> {
  return new Promise((resolve) => {
    game.events.once(Phaser.Core.Events.POST_RENDER, () => {
      const { width, height, clientWidth } = game.canvas;
      const copy = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d')!;
      copy.drawImage(game.canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, width, height);
      const whole = (length: number) => Math.floor((length * width) / clientWidth);
      resolve((x, y) => [...data.subarray(4 * (whole(y) * width + whole(x))).subarray(0, 3)]);
    });
  });
}
