// What the editor knows of each type of shape.
import { vec, vec3, type Shape } from 'kollision';
import type { SceneBody } from '../../../scene/index.js';

export type ShapeType = Shape['type'];
export type ShapeOf<Type extends ShapeType> = Extract<Shape, { type: Type }>;

/** A shape of each type, about so wide. */
const SAMPLES: { readonly [Type in ShapeType]: (width: number) => ShapeOf<Type> } = {
  sphere: (width) => ({ type: 'sphere', radius: width / 2 }),
  box: (width) => ({ type: 'box', size: vec3(width, width, width) }),
  point: () => ({ type: 'point' }),
};

export const SHAPE_TYPES = Object.keys(SAMPLES) as readonly ShapeType[];

/** The width is rounded to one digit, which keeps files readable. */
export function sampleShape(type: ShapeType, width: number): Shape {
  return SAMPLES[type](Number(width.toPrecision(1)));
}

export function sampleBody(type: ShapeType, width: number): SceneBody {
  return { id: type, position: vec.zero, shapes: [sampleShape(type, width)] };
}

/** How far a shape reaches from its own origin. */
export function radiusOf(shape: Shape): number {
  switch (shape.type) {
    case 'sphere':
      return shape.radius;
    case 'box':
      return vec.length(shape.size) / 2;
    case 'point':
      return 0;
  }
}

const reaches = new WeakMap<readonly Shape[], number>();

/** How far a body reaches from its position, however it is turned. */
export function reachOf({ shapes }: Pick<SceneBody, 'shapes'>): number {
  const reach =
    reaches.get(shapes) ?? Math.max(...shapes.map((shape) => radiusOf(shape) + vec.length(shape.offset ?? vec.zero)));
  reaches.set(shapes, reach);
  return reach;
}
