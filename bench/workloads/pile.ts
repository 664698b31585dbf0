import { Random, vec, vec3 } from '../../src/math/index.js';
import type { BenchScene, Simulation } from '../simulation.js';
import { disc, discRadii, dropPoints, FALLING, LARGEST_RADIUS, rectangle, SPACING } from './discs.js';

interface PileOptions {
  /** How many discs lie side by side at the start. By default the heap is square. */
  readonly columns?: number;
  readonly friction?: number;
  readonly stirred?: boolean;
}

/** 20 discs a second. */
const STEPS_PER_MOVE = 3;
const ROW_HEIGHT = (SPACING * Math.sqrt(3)) / 2;

/** Discs in a bin. Stirring takes the one nearest to a random point of the floor, and drops it in from above. */
export function pile(count: number, options: PileOptions = {}): BenchScene {
  const { columns = Math.ceil(Math.sqrt(count * (ROW_HEIGHT / SPACING))), friction = 0, stirred = true } = options;
  const random = new Random('pile');
  const width = (columns + 0.5) * SPACING;
  const bodies = discRadii(count, random).map((radius, index) => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    const x = (column + (row % 2 ? 1 : 0.5)) * SPACING - width / 2;
    return disc(vec3(x, LARGEST_RADIUS + row * ROW_HEIGHT), radius);
  });
  const dropHeight = bodies[count - 1].position.y + 2 * SPACING;
  const nextDrop = dropPoints(width, dropHeight, random);
  let steps = 0;

  function steer(simulation: Simulation): void {
    if (++steps % STEPS_PER_MOVE !== 0) return;
    const drain = vec3(random.range(-width / 2, width / 2), 0);
    let [nearest, least] = [0, Infinity];
    for (let index = 0; index < count; index++) {
      const distance = vec.distance(drain, simulation.position(index));
      if (distance < least) [nearest, least] = [index, distance];
    }
    simulation.restart(nearest, nextDrop());
  }

  return {
    bodies,
    bounds: rectangle(width, 0, 2 * dropHeight),
    planar: true,
    ...FALLING,
    restitution: 0.3,
    friction,
    packed: true,
    topSpeed: 400,
    steer: stirred ? steer : undefined,
  };
}
