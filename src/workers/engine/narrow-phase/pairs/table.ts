import { Family, type PlacedShape } from '../../shapes/placed-shape.js';
import { boxPoint } from './box-point.js';
import { boxSphere } from './box-sphere.js';
import type { Pairing, PairInput } from './pairing.js';
import { polytopes } from './polytopes.js';
import { rounded } from './rounded.js';
import { shapeWall } from './shape-wall.js';
import { sphereSphere } from './sphere-sphere.js';

function swapSides({ offset, velocity }: PairInput): void {
  offset.negate();
  velocity.negate();
}

function mirrored(original: Pairing): Pairing {
  return {
    sweep(a, b, input, out): boolean {
      swapSides(input);
      const overlaps = original.sweep(b, a, input, out);
      swapSides(input);
      return overlaps;
    },
    separate(a, b, input, out): void {
      swapSides(input);
      original.separate(b, a, input, out);
      swapSides(input);
      out.normal.negate();
      for (let i = 0; i < 3 * out.tieCount; i++) out.ties[i] = 0 - out.ties[i];
    },
    locate(a, b, input, out, normal): void {
      swapSides(input);
      original.locate(b, a, input, out, normal);
      swapSides(input);
      out.add(input.offset);
    },
  };
}

type FamilyName = keyof typeof Family;

// Two points have no reach, so they never meet. A wall is always second.
// prettier-ignore
const PAIRINGS: Record<Exclude<FamilyName, 'wall'>, Record<FamilyName, Pairing>> = {
  point:    { point: sphereSphere, sphere: sphereSphere, box: mirrored(boxPoint),  rounded, polytope: mirrored(polytopes), wall: shapeWall },
  sphere:   { point: sphereSphere, sphere: sphereSphere, box: mirrored(boxSphere), rounded, polytope: rounded,             wall: shapeWall },
  box:      { point: boxPoint,     sphere: boxSphere,    box: polytopes,           rounded, polytope: polytopes,           wall: shapeWall },
  rounded:  { point: rounded,      sphere: rounded,      box: rounded,             rounded, polytope: rounded,             wall: shapeWall },
  polytope: { point: polytopes,    sphere: rounded,      box: polytopes,           rounded, polytope: polytopes,           wall: shapeWall },
};

const NAMES = Object.keys(Family) as FamilyName[];
const BY_FAMILY = NAMES.flatMap((a) => (a === 'wall' ? [] : NAMES.map((b) => PAIRINGS[a][b])));

export function pairingOf(a: PlacedShape, b: PlacedShape): Pairing {
  return BY_FAMILY[a.family * NAMES.length + b.family];
}
