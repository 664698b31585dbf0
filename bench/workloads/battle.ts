import { quat, Random, vec, vec3, type Quat, type Vec3 } from '../../src/math/index.js';
import type { Shape } from '../../src/protocol/shapes.js';
import { STEP, type BenchBody, type BenchScene, type Simulation } from '../simulation.js';
import { SphereGrid } from './sphere-grid.js';

const HALF_SIDE = 600;
const PLANET_RADIUS = 200;
const SHIP_SPEED = 60;
/** The share of the way from its velocity to its heading that a ship makes in a step. */
const SHIP_GRIP = 0.05;
const LASER_SPEED = 1000;

const SHIP: readonly Shape[] = [
  { type: 'box', size: vec3(6, 1.5, 1.5) },
  { type: 'box', size: vec3(2, 3, 0.4), offset: vec3(-1, 2.25, 0) },
  { type: 'box', size: vec3(2, 3, 0.4), offset: vec3(-1, -2.25, 0) },
];
const LASER: readonly Shape[] = [-1, -0.5, 0, 0.5, 1].map((y) => ({ type: 'point', offset: vec3(0, y, 0) }));
/** Radii of spheres that hold them. */
const SHIP_REACH = 4.5;
const LASER_REACH = 1.1;

function sphere(position: Vec3, velocity: Vec3, radius: number): BenchBody {
  const mass = (4 / 3) * Math.PI * radius ** 3;
  return { kind: 'solid', position, velocity, mass, shapes: [{ type: 'sphere', radius }] };
}

function ship(position: Vec3, orientation: Quat): BenchBody {
  const velocity = quat.rotate(orientation, vec3(SHIP_SPEED, 0, 0));
  return { kind: 'solid', position, velocity, orientation, mass: 20, shapes: SHIP };
}

function laser(position: Vec3, direction: Vec3): BenchBody {
  const velocity = vec.scale(direction, LASER_SPEED);
  const orientation = quat.between(vec.unitY, direction);
  return { kind: 'laser', position, velocity, orientation, mass: 0.001, shapes: LASER };
}

/** At scale 1: 500 ships, 2,000 lasers, 5,000 rocks and 3 planets, in that order. It is good for one run. */
export function battle(scale: number = 1): BenchScene {
  const random = new Random('battle');
  const bounds = { min: vec3(-HALF_SIDE, -HALF_SIDE, -HALF_SIDE), max: vec3(HALF_SIDE, HALF_SIDE, HALF_SIDE) };
  const grid = new SphereGrid(40);
  const scatter = (radii: number[]): Vec3[] => grid.scatter(radii, bounds, random);
  const several = <T>(count: number, make: () => T): T[] => Array.from({ length: Math.ceil(count * scale) }, make);

  const planets = scatter([PLANET_RADIUS, PLANET_RADIUS, PLANET_RADIUS]).map((position) => ({
    ...sphere(position, vec.zero, PLANET_RADIUS),
    immovable: true,
  }));
  // From 0.5 to 20, and more than half of them below 1.
  const radii = several(5000, () => 0.5 * 40 ** (random.next() ** 3));
  const rocks = scatter(radii).map((at, i) => sphere(at, vec.scale(random.direction(), random.range(0, 20)), radii[i]));
  const headings = several(500, () => quat.lookAlong(random.direction()));
  const turns = headings.map(() => quat.fromAxisAngle(random.direction(), random.range(0.5, 2) * STEP));
  const ships = scatter(headings.map(() => SHIP_REACH)).map((position, i) => ship(position, headings[i]));
  const lasers = scatter(several(2000, () => LASER_REACH)).map((position) => laser(position, random.direction()));

  function steer(simulation: Simulation): void {
    const { battle: controls } = simulation;
    if (!controls) throw new Error('This engine cannot run a battle.');
    for (let i = 0; i < ships.length; i++) {
      headings[i] = quat.normalize(quat.multiply(turns[i], headings[i]));
      controls.turn(i, headings[i]);
      const wanted = quat.rotate(headings[i], vec3(SHIP_SPEED, 0, 0));
      simulation.setVelocity(i, vec.lerp(simulation.velocity(i), wanted, SHIP_GRIP));
    }
    for (let i = ships.length; i < ships.length + lasers.length; i++) {
      if (!controls.isSpent(i)) continue;
      // A ship with its nose at a wall holds its fire.
      let shooter = random.int(0, ships.length - 1);
      for (let tried = 0; tried < ships.length; tried++, shooter = (shooter + 1) % ships.length) {
        const nose = quat.rotate(headings[shooter], vec.unitX);
        const muzzle = vec.addScaled(simulation.position(shooter), nose, SHIP_REACH + LASER_REACH);
        if ([muzzle.x, muzzle.y, muzzle.z].some((part) => Math.abs(part) > HALF_SIDE - LASER_REACH)) continue;
        controls.fire(i, laser(muzzle, nose));
        break;
      }
    }
  }

  return { bodies: [...ships, ...lasers, ...rocks, ...planets], bounds, planar: false, topSpeed: 2000, steer };
}
