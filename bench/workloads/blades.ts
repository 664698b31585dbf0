import { vec, vec3 } from '../../src/math/index.js';
import { STEP, type BenchBody, type BenchScene } from '../simulation.js';

const BLADE = [{ type: 'box', size: vec3(10, 0.2, 1) }] as const;
const BALL = [{ type: 'sphere', radius: 0.5 }] as const;
/** From a blade's axis to its ball. */
const ARM = 4;
/** The least angle between a ball and either half of its blade at the start. */
const CLEARANCE = 0.3;
/** Further than a ball is thrown before it is judged. */
const GRID = 1000;

/** By then every blade has passed its ball, and an engine has had a step to respond. */
export const bladeSteps = (speed: number): number => Math.ceil(Math.PI / ((speed / ARM) * STEP)) + 1;

/**
 * Pairs in a grid: a ball at rest, then a blade that turns anticlockwise about its middle and moves at `speed` where the
 * ball is. The balls' angles are spread over half a turn.
 */
export function blades(pairs: number, speed: number): BenchScene {
  const columns = Math.ceil(Math.sqrt(pairs));
  const still = { kind: 'solid', velocity: vec.zero, mass: 1 } as const;
  const bodies = Array.from({ length: pairs }, (_, pair): BenchBody[] => {
    const axis = vec.scale(vec3((pair % columns) - columns / 2, Math.floor(pair / columns) - columns / 2), GRID);
    const angle = CLEARANCE + ((Math.PI - 2 * CLEARANCE) * (pair + 0.5)) / pairs;
    return [
      { ...still, position: vec.addScaled(axis, vec3(Math.cos(angle), Math.sin(angle)), ARM), shapes: BALL },
      { ...still, position: axis, shapes: BLADE, immovable: true, angularVelocity: vec3(0, 0, speed / ARM) },
    ];
  });
  return { bodies: bodies.flat(), planar: true, topSpeed: 3 * speed };
}
