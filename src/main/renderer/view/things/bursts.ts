import { clamp, Random, vec, type Vec3 } from '../../../../math/index.js';
import type { Effect } from '../../../runtime/api/index.js';
import { PALETTE } from '../../palette.js';
import type { Frame } from '../frame.js';
import type { Particle } from './particles.js';

export type Burst = Extract<Effect, { type: 'sparks' | 'explosion' | 'ring' }>;
type Setting = Pick<Frame, 'time' | 'unit' | 'planar' | 'reducedMotion'>;

const FIRE = 0xff8a3c;
const HEAT = 0xffe9b8;
const MOST_SPARKS = 60;

/** Its own, so that drawing never takes numbers from the game. */
const random = new Random('bursts');

/** The particles that an effect starts. With reduced motion they are fewer and slower, and nothing flashes white. */
export function particlesOf(effect: Burst, { time, unit, planar, reducedMotion }: Setting): Particle[] {
  const { position, velocity: drift = vec.zero, color = effect.type === 'ring' ? PALETTE.accent : FIRE } = effect;
  const vigour = reducedMotion ? 0.4 : 1;
  const still = { position, drift, color, velocity: vec.zero, born: time };
  const several = (count: number, make: () => Particle): Particle[] =>
    Array.from({ length: Math.ceil(count * vigour) }, make);
  const thrown = (speed: number, bias: Vec3 = vec.zero): Vec3 =>
    vec.scale(vec.normalize(vec.add(random.direction(planar), bias)), speed * vigour * random.range(0.3, 1));
  const spark = (velocity: Vec3, seconds: number): Particle => ({
    ...still,
    type: 'spark',
    velocity,
    size: 0.045 * unit,
    seconds: seconds * random.range(0.5, 1),
  });

  if (effect.type === 'ring') return [{ ...still, type: 'ring', size: effect.radius, seconds: effect.seconds ?? 0.5 }];
  if (effect.type === 'sparks') {
    const { normal = vec.zero, count = 8, speed = 14 * unit } = effect;
    return [
      { ...still, type: 'fire', size: 1.3 * unit * vigour, seconds: 0.16 },
      ...several(clamp(count, 0, MOST_SPARKS), () => spark(thrown(speed, vec.scale(normal, 0.9)), 0.45)),
    ];
  }
  const { radius } = effect;
  const bulk = clamp(Math.sqrt(radius / unit), 0.5, 2.2);
  const seconds = 0.4 + 0.25 * bulk;
  const flash: Particle = { ...still, type: 'fire', color: HEAT, size: 2.6 * radius, seconds: 0.22 };
  return [
    ...(reducedMotion ? [] : [flash]),
    { ...still, type: 'ring', size: 2 * radius, seconds: 0.7 * seconds },
    ...several(4 * bulk, () => ({
      ...still,
      type: 'fire',
      color: random.chance(0.5) ? color : FIRE,
      velocity: thrown(3.5 * radius),
      size: radius * random.range(0.9, 1.6),
      seconds: seconds * random.range(0.6, 1),
    })),
    ...several(6 * bulk, () => ({
      ...still,
      type: 'shard',
      velocity: thrown(9 * radius),
      size: (radius / bulk) * random.range(0.12, 0.3),
      seconds: seconds * random.range(1, 1.7),
    })),
    ...several(9 * bulk, () => ({ ...spark(thrown(13 * radius), seconds), color: PALETTE.warning })),
  ];
}
