import type Phaser from 'phaser';
import type { Rectangle } from '../camera.js';
import { ballGradient, glowSprite, gridSprite, styleOf } from './canvas-paints.js';
import { TURN, type ColorGrid, type Pen, type TextStyle } from './pen.js';
import { renderOnCanvas, type CanvasRenderer, type SceneCamera } from './phaser-internals.js';
import type { Stamps } from './stamps.js';

/** Canvas smooths each polygon alone, which leaves seams between neighbours unless they overlap by this many pixels. */
const SEAM_OVERLAP = 0.5;
/** Below this radius in canvas pixels, a square passes for a disc and is much cheaper. */
const SMALLEST_DISC = 1.3;

/** Traces a convex polygon with each edge moved outwards by `margin`, and sharp corners by no more than 3 times that. */
function traceWidened(path: CanvasPath, points: ArrayLike<number>, start: number, end: number, margin: number): void {
  let inX = 0;
  let inY = 0;
  // Starting one corner early gives the first corner the direction of the edge that comes in.
  for (let at = start - 2; at < end; at += 2) {
    const here = at < start ? end - 2 : at;
    const next = here + 2 < end ? here + 2 : start;
    const dx = points[next] - points[here];
    const dy = points[next + 1] - points[here + 1];
    const shrink = 1 / (Math.sqrt(dx * dx + dy * dy) + 1e-9);
    const outX = dx * shrink;
    const outY = dy * shrink;
    if (at >= start) {
      const grow = margin / Math.max(2 / 3, Math.abs(inX * outY - inY * outX));
      path.lineTo(points[here] + (inX - outX) * grow, points[here + 1] + (inY - outY) * grow);
    }
    inX = outX;
    inY = outY;
  }
}

/** Draws through Phaser's Canvas renderer, changing the context's state as seldom as it can. */
export class CanvasPen implements Pen {
  private readonly renderer: CanvasRenderer;
  private readonly camera: SceneCamera;
  private readonly context: CanvasRenderingContext2D;
  private readonly stamps: Stamps;
  private readonly density: number;
  private fillColor = -1;
  private strokeColor = -1;
  private alpha = -1;
  private adding = false;

  constructor(renderer: CanvasRenderer, camera: SceneCamera, stamps: Stamps, density: number) {
    this.renderer = renderer;
    this.camera = camera;
    this.context = renderer.currentContext;
    this.stamps = stamps;
    this.density = density;
    this.context.globalCompositeOperation = 'source-over';
    this.resetTransform();
  }

  polygon(points: ArrayLike<number>, start: number, count: number, color: number, alpha: number): void {
    const context = this.toFill(color, alpha);
    const end = start + 2 * count;
    context.beginPath();
    if (alpha < 1) for (let at = start; at < end; at += 2) context.lineTo(points[at], points[at + 1]);
    else traceWidened(context, points, start, end, SEAM_OVERLAP / this.density);
    context.fill();
  }

  line(x0: number, y0: number, x1: number, y1: number, width: number, color: number, alpha: number): void {
    const context = this.toStroke(width, color, alpha);
    context.moveTo(x0, y0);
    context.lineTo(x1, y1);
    context.stroke();
  }

  disc(x: number, y: number, radius: number, color: number, alpha: number): void {
    const context = this.toFill(color, alpha);
    if (radius * this.density < SMALLEST_DISC) {
      const side = radius * Math.sqrt(Math.PI);
      context.fillRect(x - side / 2, y - side / 2, side, side);
      return;
    }
    context.beginPath();
    context.arc(x, y, radius, 0, TURN);
    context.fill();
  }

  ball(x: number, y: number, radius: number, color: number, alpha: number): void {
    const context = this.toBlend(alpha, false);
    const { density } = this;
    context.setTransform(radius * density, 0, 0, radius * density, x * density, y * density);
    context.fillStyle = ballGradient(color);
    context.beginPath();
    context.arc(0, 0, 1, 0, TURN);
    context.fill();
    this.fillColor = -1;
    this.resetTransform();
  }

  arc(x: number, y: number, radius: number, width: number, color: number, alpha: number, from = 0, to = TURN): void {
    const context = this.toStroke(width, color, alpha);
    context.arc(x, y, radius, from, to, to < from);
    context.stroke();
  }

  glow(x: number, y: number, radius: number, color: number, alpha: number): void {
    this.toBlend(alpha, true).drawImage(glowSprite(color), x - radius, y - radius, 2 * radius, 2 * radius);
  }

  streak(x0: number, y0: number, x1: number, y1: number, radius: number, color: number, alpha: number): void {
    const length = Math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0));
    if (!(length > 0)) return this.glow(x0, y0, radius, color, alpha);
    const context = this.toBlend(alpha, true);
    const { density } = this;
    const cos = ((x1 - x0) / length) * density;
    const sin = ((y1 - y0) / length) * density;
    context.setTransform(cos, sin, -sin, cos, x0 * density, y0 * density);
    context.drawImage(glowSprite(color), -radius, -radius, length + 2 * radius, 2 * radius);
    this.resetTransform();
  }

  wash({ x, y, width, height }: Rectangle, grid: ColorGrid): void {
    this.toBlend(1, false).drawImage(gridSprite(grid), 0.5, 0.5, grid.columns - 1, grid.rows - 1, x, y, width, height);
  }

  image(key: string, x: number, y: number, width: number, angle: number, alpha: number): void {
    this.stamp(this.stamps.image(key, x, y, width, angle, alpha));
  }

  text(text: string, x: number, y: number, style: TextStyle): void {
    this.stamp(this.stamps.text(text, x, y, style));
  }

  private stamp(object: Phaser.GameObjects.GameObject): void {
    this.context.save();
    renderOnCanvas(object, this.renderer, this.camera);
    this.context.restore();
  }

  private resetTransform(): void {
    this.context.setTransform(this.density, 0, 0, this.density, 0, 0);
  }

  private toBlend(alpha: number, adding: boolean): CanvasRenderingContext2D {
    const { context } = this;
    // The context ignores an alpha out of range.
    if (alpha !== this.alpha) context.globalAlpha = alpha >= 1 ? 1 : alpha > 0 ? alpha : 0;
    if (adding !== this.adding) context.globalCompositeOperation = adding ? 'lighter' : 'source-over';
    this.alpha = alpha;
    this.adding = adding;
    return context;
  }

  private toFill(color: number, alpha: number): CanvasRenderingContext2D {
    if (color !== this.fillColor) this.context.fillStyle = styleOf((this.fillColor = color));
    return this.toBlend(alpha, false);
  }

  private toStroke(width: number, color: number, alpha: number): CanvasRenderingContext2D {
    const context = this.toBlend(alpha, false);
    if (color !== this.strokeColor) context.strokeStyle = styleOf((this.strokeColor = color));
    context.lineWidth = width;
    context.beginPath();
    return context;
  }
}
