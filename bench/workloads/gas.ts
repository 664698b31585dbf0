import { quat, Random, vec, vec3 } from '../../src/math/index.js';
import { radiusOf, type BenchBody, type BenchScene } from '../simulation.js';
import { SphereGrid } from './sphere-grid.js';

interface GasOptions {
  /** The share of the cube's volume, or of the square's area, that the spheres take. */
  readonly fill?: number;
  readonly planar?: boolean;
  readonly maxSpeed?: number;
}

const TURN_PER_STEP = 0.02;
const EDGE_PER_RADIUS = 1.15;

/** Spheres of equal density with radii from 0.5 to 1.5, in a closed cube or square, in no spatial order. */
export function gas(count: number, { fill = 0.05, planar = false, maxSpeed = 20 }: GasOptions = {}): BenchScene {
  const random = new Random('gas');
  const radii = Array.from({ length: count }, () => random.range(0.5, 1.5));
  const masses = radii.map((r) => (planar ? Math.PI * r * r : (4 / 3) * Math.PI * r * r * r));
  const room = masses.reduce((sum, mass) => sum + mass, 0) / fill;
  const half = (planar ? Math.sqrt(room) : Math.cbrt(room)) / 2;
  const bounds = { min: vec3(-half, -half, -half), max: vec3(half, half, half) };
  const bodies = new SphereGrid(4).scatter(radii, bounds, random, planar).map((position, i): BenchBody => ({
    kind: 'solid',
    position,
    velocity: vec.scale(random.direction(planar), random.range(0, maxSpeed)),
    mass: masses[i],
    shapes: [{ type: 'sphere', radius: radii[i] }],
  }));
  // Hits share the energy out, which makes the lightest spheres several times faster than any starts.
  return { bodies, bounds, planar, topSpeed: 20 * maxSpeed };
}

/** The gas with a cube in place of each sphere, just inside it and turned at random. */
export function boxGas(count: number): BenchScene {
  const random = new Random('boxes');
  const scene = gas(count, { fill: 0.12 });
  const bodies = scene.bodies.map((body): BenchBody => {
    const edge = EDGE_PER_RADIUS * radiusOf(body);
    const orientation = quat.lookAlong(random.direction(), random.direction());
    return { ...body, orientation, shapes: [{ type: 'box', size: vec3(edge, edge, edge) }] };
  });
  return { ...scene, bodies };
}

/** Every velocity is turned a little before every step, each about an axis of its own. */
export function steeredGas(count: number): BenchScene {
  const random = new Random('steering');
  const turns = Array.from({ length: count }, () => quat.fromAxisAngle(random.direction(), TURN_PER_STEP));
  return {
    ...gas(count),
    steer(simulation) {
      for (let i = 0; i < count; i++) simulation.setVelocity(i, quat.rotate(turns[i], simulation.velocity(i)));
    },
  };
}
