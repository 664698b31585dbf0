import { ShapeType } from '../../../protocol/layout.js';
import type { Shape } from '../../../protocol/shapes.js';
import { boxBox } from './box-box.js';
import { boxPoint } from './box-point.js';
import { boxSphere } from './box-sphere.js';
import type { Gauge, Pairing } from './gauge.js';
import { shapeWall } from './shape-wall.js';
import type { Solid } from './solid.js';
import { sphereSphere } from './sphere-sphere.js';

function swapSides({ offset, velocity }: Gauge): void {
  offset.negate();
  velocity.negate();
}

function mirrored(original: Pairing): Pairing {
  return {
    // A sweep's times are the same from either side, and shapes are symmetric about their centres.
    sweep: (a, b, gauge) => original.sweep(b, a, gauge),
    separate(a, b, gauge): void {
      swapSides(gauge);
      original.separate(b, a, gauge);
      swapSides(gauge);
      gauge.normal.negate();
      for (let i = 0; i < 3 * gauge.tieCount; i++) gauge.ties[i] = 0 - gauge.ties[i];
    },
    locate(a, b, gauge): void {
      swapSides(gauge);
      original.locate(b, a, gauge);
      swapSides(gauge);
      gauge.point.add(gauge.offset);
    },
  };
}

const BY_NAME: Record<Shape['type'], Record<keyof typeof ShapeType, Pairing>> = {
  // Two points have no reach, so they never meet.
  point: { point: sphereSphere, sphere: sphereSphere, box: mirrored(boxPoint), wall: shapeWall },
  sphere: { point: sphereSphere, sphere: sphereSphere, box: mirrored(boxSphere), wall: shapeWall },
  box: { point: boxPoint, sphere: boxSphere, box: boxBox, wall: shapeWall },
};

const TYPES = Object.keys(ShapeType).length;
const BY_TYPE = [BY_NAME.point, BY_NAME.sphere, BY_NAME.box].flatMap((row) => [
  row.point,
  row.sphere,
  row.box,
  row.wall,
]);

export function pairingOf(a: Solid, b: Solid): Pairing {
  return BY_TYPE[a.type * TYPES + b.type];
}
