import type Phaser from 'phaser';
import type { Rectangle } from '../camera.js';
import { TURN, type ColorGrid, type Pen, type TextStyle } from './pen.js';
import { FILL, ShapeBatch } from './shape-batch.js';
import type { Stamps } from './stamps.js';

type DrawingContext = Phaser.Renderer.WebGL.DrawingContext;

/** Draws through Phaser's WebGL renderer. Round shapes and lines are quads that the shader cuts out and smooths. */
export class WebGLPen implements Pen {
  private readonly context: DrawingContext;
  private readonly stamps: Stamps;
  private readonly batch: ShapeBatch;
  private readonly density: number;

  constructor(context: DrawingContext, stamps: Stamps, density: number) {
    this.context = context;
    this.stamps = stamps;
    this.batch = ShapeBatch.of(context.renderer.renderNodes);
    this.density = density;
  }

  polygon(points: ArrayLike<number>, start: number, count: number, color: number, alpha: number): void {
    const { batch, density } = this;
    batch.begin(this.context, count, color, alpha, FILL.solid, 1);
    for (let at = start; at < start + 2 * count; at += 2)
      batch.vertex(points[at] * density, points[at + 1] * density, 0, 0);
  }

  line(x0: number, y0: number, x1: number, y1: number, width: number, color: number, alpha: number): void {
    const { batch, density } = this;
    const length = Math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0));
    if (!(length > 0)) return;
    const half = (width * density + 1) / 2;
    const sideX = ((y0 - y1) / length) * half;
    const sideY = ((x1 - x0) / length) * half;
    batch.begin(this.context, 4, color, alpha, FILL.solid, half);
    batch.vertex(x0 * density + sideX, y0 * density + sideY, 0, 1);
    batch.vertex(x1 * density + sideX, y1 * density + sideY, 0, 1);
    batch.vertex(x1 * density - sideX, y1 * density - sideY, 0, -1);
    batch.vertex(x0 * density - sideX, y0 * density - sideY, 0, -1);
  }

  disc(x: number, y: number, radius: number, color: number, alpha: number): void {
    this.round(x, y, radius, color, alpha, FILL.solid);
  }

  ball(x: number, y: number, radius: number, color: number, alpha: number): void {
    this.round(x, y, radius, color, alpha, FILL.ball);
  }

  arc(x: number, y: number, radius: number, width: number, color: number, alpha: number, from = 0, to = TURN): void {
    const { batch, density } = this;
    const half = (width * density + 1) / 2;
    const outer = radius * density + half;
    const inner = Math.max(0, outer - 2 * half);
    // Enough that no chord strays a fifth of a pixel from the circle.
    const pieces = Math.min(512, Math.ceil(Math.abs(to - from) * Math.sqrt(outer) * 0.8) + 1);
    let cos = Math.cos(from);
    let sin = Math.sin(from);
    for (let piece = 1; piece <= pieces; piece++) {
      batch.begin(this.context, 4, color, alpha, FILL.solid, half);
      batch.vertex(x * density + cos * inner, y * density + sin * inner, 0, -1);
      batch.vertex(x * density + cos * outer, y * density + sin * outer, 0, 1);
      const angle = from + ((to - from) * piece) / pieces;
      cos = Math.cos(angle);
      sin = Math.sin(angle);
      batch.vertex(x * density + cos * outer, y * density + sin * outer, 0, 1);
      batch.vertex(x * density + cos * inner, y * density + sin * inner, 0, -1);
    }
  }

  glow(x: number, y: number, radius: number, color: number, alpha: number): void {
    this.batch.begin(this.context, 4, color, alpha, FILL.glow, 1);
    this.quad(x, y, radius * this.density, 0, 0, radius * this.density);
  }

  streak(x0: number, y0: number, x1: number, y1: number, radius: number, color: number, alpha: number): void {
    const length = Math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0));
    if (!(length > 0)) return this.glow(x0, y0, radius, color, alpha);
    const cos = ((x1 - x0) / length) * this.density;
    const sin = ((y1 - y0) / length) * this.density;
    const reach = length / 2 + radius;
    this.batch.begin(this.context, 4, color, alpha, FILL.glow, 1);
    this.quad((x0 + x1) / 2, (y0 + y1) / 2, cos * reach, sin * reach, -sin * radius, cos * radius);
  }

  wash({ x, y, width, height }: Rectangle, { columns, rows, colors }: ColorGrid): void {
    const { batch, density } = this;
    const corner = (column: number, row: number): void => {
      batch.setColor(colors[row * columns + column], 1);
      batch.vertex((x + (width * column) / (columns - 1)) * density, (y + (height * row) / (rows - 1)) * density, 0, 0);
    };
    for (let row = 1; row < rows; row++) {
      for (let column = 1; column < columns; column++) {
        batch.begin(this.context, 4, 0, 1, FILL.solid, 1);
        corner(column - 1, row - 1);
        corner(column, row - 1);
        corner(column, row);
        corner(column - 1, row);
      }
    }
  }

  image(key: string, x: number, y: number, width: number, angle: number, alpha: number): void {
    this.stamp(this.stamps.image(key, x, y, width, angle, alpha));
  }

  text(text: string, x: number, y: number, style: TextStyle): void {
    this.stamp(this.stamps.text(text, x, y, style));
  }

  private stamp(object: Phaser.GameObjects.GameObject): void {
    object.renderWebGLStep(this.context.renderer, object, this.context);
  }

  private round(x: number, y: number, radius: number, color: number, alpha: number, fill: number): void {
    const reach = radius * this.density + 0.5;
    this.batch.begin(this.context, 4, color, alpha, fill, reach);
    this.quad(x, y, reach, 0, 0, reach);
  }

  /** The unit square about a point, with its u and v axes in canvas pixels. */
  private quad(x: number, y: number, ux: number, uy: number, vx: number, vy: number): void {
    const { batch } = this;
    const centreX = x * this.density;
    const centreY = y * this.density;
    batch.vertex(centreX - ux - vx, centreY - uy - vy, -1, -1);
    batch.vertex(centreX + ux - vx, centreY + uy - vy, 1, -1);
    batch.vertex(centreX + ux + vx, centreY + uy + vy, 1, 1);
    batch.vertex(centreX - ux + vx, centreY - uy + vy, -1, 1);
  }
}
