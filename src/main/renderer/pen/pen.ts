import type { Rectangle } from '../camera.js';

/** Opaque colours at the crossings of a grid, row by row from the top left. */
export interface ColorGrid {
  readonly columns: number;
  readonly rows: number;
  readonly colors: Uint32Array;
}

export interface TextStyle {
  readonly color: number;
  /** In pixels. */
  readonly size: number;
  readonly align?: 'left' | 'center' | 'right';
  readonly alpha?: number;
}

/** Flat drawing in CSS pixels, the same on WebGL and Canvas. Colours are 0xRRGGBB; angles run clockwise from +x. */
export interface Pen {
  /** A convex polygon of `count` corners, as x, y pairs from index `start`. */
  polygon(points: ArrayLike<number>, start: number, count: number, color: number, alpha: number): void;
  line(x0: number, y0: number, x1: number, y1: number, width: number, color: number, alpha: number): void;
  disc(x: number, y: number, radius: number, color: number, alpha: number): void;
  /** A disc shaded as a sphere that is lit from the top left. */
  ball(x: number, y: number, radius: number, color: number, alpha: number): void;
  /** A whole ring, unless angles are given. */
  arc(
    x: number,
    y: number,
    radius: number,
    width: number,
    color: number,
    alpha: number,
    from?: number,
    to?: number,
  ): void;
  /** Adds light that fades to nothing at the radius. */
  glow(x: number, y: number, radius: number, color: number, alpha: number): void;
  /** A glow stretched between two points. */
  streak(x0: number, y0: number, x1: number, y1: number, radius: number, color: number, alpha: number): void;
  /** Fills an area with a grid's colours, blended smoothly. */
  wash(area: Rectangle, grid: ColorGrid): void;
  /** One of the game's textures, by its centre and width. */
  image(key: string, x: number, y: number, width: number, angle: number, alpha: number): void;
  /** `y` is the middle of the line. */
  text(text: string, x: number, y: number, style: TextStyle): void;
}

export const TURN = 2 * Math.PI;
