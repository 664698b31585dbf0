import { Random, vec, vec3 } from '../../src/math/index.js';
import { STEP, type BenchScene } from '../simulation.js';
import { disc, discRadii, rectangle } from './discs.js';
import { SphereGrid } from './sphere-grid.js';

/** The square's area for each disc. Discs then fill three tenths of it. */
const ROOM = 2.65;
const CHASE_SPEED = 5;
const TARGET_SPEED = 3;

/** Before every step, each disc is given a velocity straight at a point that circles the middle. */
export function crowd(count: number): BenchScene {
  const random = new Random('crowd');
  const side = Math.sqrt(count * ROOM);
  const bounds = rectangle(side, -side / 2, side / 2);
  const radii = discRadii(count, random);
  const orbit = side / 8;
  let angle = 0;
  return {
    bodies: new SphereGrid(4).scatter(radii, bounds, random, true).map((at, i) => disc(at, radii[i])),
    bounds,
    planar: true,
    restitution: 0,
    restSpeed: CHASE_SPEED / 10,
    packed: true,
    topSpeed: 400,
    steer(simulation) {
      angle += (TARGET_SPEED / orbit) * STEP;
      const target = vec3(orbit * Math.cos(angle), orbit * Math.sin(angle));
      for (let i = 0; i < count; i++) {
        const heading = vec.normalize(vec.sub(target, simulation.position(i)));
        simulation.setVelocity(i, vec.scale(heading, CHASE_SPEED));
      }
    },
  };
}
