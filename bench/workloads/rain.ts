import { Random, vec3 } from '../../src/math/index.js';
import type { BenchBody, BenchScene } from '../simulation.js';
import { disc, discRadii, dropPoints, FALLING, rectangle } from './discs.js';
import { SphereGrid } from './sphere-grid.js';

/** The field's area for each disc. Discs then fill a twentieth of it. */
const ROOM = 16;
const PEG_RADIUS = 1;
const PEG_SPACING = 8;
/** Free space above and below the field. */
const MARGIN = 10;

/** Discs fall through staggered rows of fixed pegs. One that leaves at the bottom starts again at the top. */
export function rain(count: number): BenchScene {
  const random = new Random('rain');
  const rows = Math.ceil(Math.sqrt(count * ROOM) / PEG_SPACING);
  const side = rows * PEG_SPACING;
  const grid = new SphereGrid(4);
  const pegs = Array.from({ length: rows * rows }, (_, index): BenchBody => {
    const [row, column] = [Math.floor(index / rows), index % rows];
    // No peg is so near a wall that a disc could wedge between them.
    const position = vec3((column + (row % 2 ? 0.7 : 0.3)) * PEG_SPACING - side / 2, (row + 0.5) * PEG_SPACING);
    grid.add(position, PEG_RADIUS);
    return { ...disc(position, PEG_RADIUS), immovable: true };
  });
  const radii = discRadii(count, random);
  const discs = grid.scatter(radii, rectangle(side, 0, side), random, true).map((at, i) => disc(at, radii[i]));
  const nextDrop = dropPoints(side, side + MARGIN / 2, random);
  return {
    bodies: [...discs, ...pegs],
    bounds: rectangle(side, -MARGIN, side + MARGIN),
    planar: true,
    ...FALLING,
    restitution: 0.6,
    topSpeed: 400,
    steer(simulation) {
      for (let i = 0; i < count; i++) if (simulation.position(i).y < 0) simulation.restart(i, nextDrop());
    },
  };
}
