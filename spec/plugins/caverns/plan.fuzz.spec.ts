import fc from 'fast-check';
import { Random, vec } from 'kollision';
import { POD_RADIUS } from '../../../src/plugins/caverns/index.js';
import { BLADE_REACH } from '../../../src/plugins/caverns/looks.js';
import { carve, clearanceIn } from '../../../src/plugins/caverns/outline.js';
import { planCave } from '../../../src/plugins/caverns/plan.js';
import { rockPieces } from '../../../src/plugins/caverns/rock-face.js';
import { fuzzParameters } from '../../support/fuzz.js';

const caves = fc.tuple(fc.integer(), fc.integer({ min: 1, max: 3 })).map(([seed, cave]) => {
  const random = new Random(seed);
  return planCave(cave, random).map((room) => carve(room, random));
});

describe('every cave', () => {
  it('has a way for the ship from the surface to the reactor, and round its blades', () => {
    const property = fc.property(caves, (rooms) => {
      const way = rooms.flatMap(({ entrance, centre }) => [entrance.centre, centre]);
      const points = way
        .slice(1)
        .flatMap((to, at) => [0, 0.1, 0.25, 0.5, 0.75, 0.9].map((share) => vec.lerp(way[at], to, share)));
      const blades = rooms.filter(({ feature }) => feature === 'blades');
      return (
        rooms.at(-1)!.feature === 'reactor' &&
        points.every((point) => clearanceIn(rooms, point) > 2 * POD_RADIUS) &&
        blades.every(({ centre }) => clearanceIn(rooms, centre) > BLADE_REACH + 3 * POD_RADIUS)
      );
    });
    expect(() => fc.assert(property, fuzzParameters(30))).not.toThrow();
  });

  it('is built of convex pieces, in which the clearance is negative', () => {
    const property = fc.property(caves, (rooms) =>
      rooms.every((room) =>
        rockPieces(room).every((corners) => {
          const edges = corners.map((corner, at) => vec.sub(corners[(at + 1) % corners.length], corner));
          const middle = vec.addScaled(room.centre, corners.reduce(vec.add), 1 / corners.length);
          return (
            edges.every((edge, at) => vec.cross(edge, edges[(at + 1) % edges.length]).z > 0) &&
            clearanceIn(rooms, middle) < 0
          );
        }),
      ),
    );
    expect(() => fc.assert(property, fuzzParameters(10))).not.toThrow();
  });
});
