import { travelled } from '../../../protocol/trajectory.js';
import { NEVER } from './clock.js';

/** When speed·t + ½·acceleration·t² first rises through a distance of 0 or more. */
export function timeToRise(distance: number, speed: number, acceleration: number): number {
  const square = speed * speed + 2 * acceleration * distance;
  if (speed > 0) return square < 0 ? NEVER : (2 * distance) / (speed + Math.sqrt(square));
  return acceleration > 0 ? (Math.sqrt(square) - speed) / acceleration : NEVER;
}

/** No less than the most that speed·t + ½·acceleration·t² reaches within some seconds. */
export function highestRise(speed: number, acceleration: number, seconds: number): number {
  // Without `Math.max`, whose branches would be coin tosses.
  const upwards = (speed + Math.abs(speed)) / 2;
  return travelled(0, upwards, acceleration > 0 ? acceleration : 0, seconds);
}
