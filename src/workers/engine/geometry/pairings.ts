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

/** By `ShapeType`: a row for a point, a sphere and a box, each against a point, a sphere, a box and a wall. */
const PAIRINGS: readonly (readonly Pairing[])[] = [
  // Two points have no reach, so they never meet.
  [sphereSphere, sphereSphere, mirrored(boxPoint), shapeWall],
  [sphereSphere, sphereSphere, mirrored(boxSphere), shapeWall],
  [boxPoint, boxSphere, boxBox, shapeWall],
];

export function pairingOf(a: Solid, b: Solid): Pairing {
  return PAIRINGS[a.type][b.type];
}
