import type { Pen, TextStyle } from '../../../src/main/renderer/pen/pen.js';

export interface Mark {
  readonly type: keyof Pen;
  /** A polygon's corners, a line's ends, or a centre. */
  readonly points: { x: number; y: number }[];
  /** The mean of the points. */
  readonly x: number;
  readonly y: number;
  /** A radius or a width. */
  readonly size: number;
  readonly color: number;
  readonly alpha: number;
  readonly text?: string;
}

/** A pen that keeps what it is asked to draw, and refuses what a real one could not. */
export class RecordingPen implements Pen {
  readonly marks: Mark[] = [];

  ofType(type: keyof Pen): Mark[] {
    return this.marks.filter((mark) => mark.type === type);
  }

  inColor(color: number): Mark[] {
    return this.marks.filter((mark) => mark.color === color);
  }

  polygon(points: ArrayLike<number>, start: number, count: number, color: number, alpha: number) {
    const corners = Array.from({ length: 2 * count }, (_, at) => points[start + at]);
    this.keep('polygon', corners, 0, color, alpha);
  }

  line = this.between('line');
  streak = this.between('streak');
  disc = this.round('disc');
  ball = this.round('ball');
  glow = this.round('glow');

  arc(x: number, y: number, radius: number, _width: number, color: number, alpha: number) {
    this.keep('arc', [x, y], radius, color, alpha);
  }

  wash() {
    this.keep('wash', [0, 0], 0, 0, 1);
  }

  image(key: string, x: number, y: number, width: number, _angle: number, alpha: number) {
    this.keep('image', [x, y], width, 0, alpha, key);
  }

  text(text: string, x: number, y: number, { size, color, alpha = 1 }: TextStyle) {
    this.keep('text', [x, y], size, color, alpha, text);
  }

  private between(type: keyof Pen) {
    return (x0: number, y0: number, x1: number, y1: number, size: number, color: number, alpha: number) =>
      this.keep(type, [x0, y0, x1, y1], size, color, alpha);
  }

  private round(type: keyof Pen) {
    return (x: number, y: number, radius: number, color: number, alpha: number) =>
      this.keep(type, [x, y], radius, color, alpha);
  }

  private keep(type: keyof Pen, flat: number[], size: number, color: number, alpha: number, text?: string) {
    if (![...flat, size, color, alpha].every(Number.isFinite) || size < 0) {
      throw new Error(`cannot draw a ${type} at ${flat.join()} of size ${size}, colour ${color} and alpha ${alpha}`);
    }
    const points = flat.flatMap((x, at) => (at % 2 ? [] : [{ x, y: flat[at + 1] }]));
    const mean = (axis: 'x' | 'y') => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
    this.marks.push({ type, points, x: mean('x'), y: mean('y'), size, color, alpha, text });
  }
}
