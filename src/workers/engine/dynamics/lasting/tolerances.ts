// Each is a share of a pair's width: the least width of those of its two bodies that can move.
import type { Attachments } from '../../bodies/attachments.js';
import type { Bodies } from '../../bodies/bodies.js';
import { NEVER } from '../../common/clock.js';

/** An overlap that is left alone, so that a contact does not come and go. */
export const SLOP = 0.001;
/** How far a body in lasting contact may sink into anything before that is a hit. It lets it slide over seams. */
export const ALLOWANCE = 0.004;
/** Parts that are nearer than this are in the solver, and a contact lasts until they are further apart. */
export const REACH = 0.008;
/** Neighbours are listed this far out, and looked for again when a body has gone half as far. */
export const SKIN = 0.5;
/** What the solver removes by itself. A deeper overlap that a command has made is a hit, and is depenetrated. */
export const SOLVABLE = 0.04;

export function pairWidth(bodies: Bodies, attachments: Attachments, a: number, b: number, planar: boolean): number {
  const ofA = attachments.isFixed(a) ? NEVER : bodies.width(a, planar);
  const least = attachments.isFixed(b) ? ofA : Math.min(ofA, bodies.width(b, planar));
  return least < NEVER ? least : 0;
}
