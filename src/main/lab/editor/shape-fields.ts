import { vec, vec3, type Shape } from 'kollision';
import { changed } from './edit.js';
import { keysOf, menuField, numberField, vectorField, type Field } from './fields.js';
import { radiusOf, sampleShape, SHAPE_TYPES, type ShapeOf, type ShapeType } from './shapes.js';

const key = keysOf<Shape>();

function only<Type extends ShapeType>(types: readonly Type[], field: Field<ShapeOf<Type>>): Field<Shape> {
  return { ...field, applies: ({ type }: Shape) => types.includes(type as Type) };
}

/** Another type keeps the place, and about the size. */
function retyped(shape: Shape, type: ShapeType = shape.type): Shape {
  return changed(sampleShape(type, 2 * radiusOf(shape) || 1), { offset: shape.offset });
}

export const SHAPE_FIELDS: readonly Field<Shape>[] = [
  menuField<Shape, ShapeType>('Type', { get: ({ type }) => type, set: retyped }, SHAPE_TYPES),
  only(['sphere'], numberField('Radius', keysOf<ShapeOf<'sphere'>>()('radius'))),
  only(['box'], vectorField('Size', keysOf<ShapeOf<'box'>>()('size'))),
  vectorField('Offset', key('offset')),
];

/** Like the last one, and beside it. */
export function nextShape(shapes: readonly Shape[]): Shape {
  const last = shapes[shapes.length - 1];
  const shift = vec3(Number((2 * radiusOf(last) || 1).toPrecision(2)), 0);
  return { ...last, offset: vec.add(last.offset ?? vec.zero, shift) };
}
