import { Op } from '../../../../protocol/layout.js';
import { aimSpin, angularSpeed, Spin } from '../../../../protocol/trajectory.js';
import type { Attachments } from '../../bodies/attachments.js';
import type { Bodies } from '../../bodies/bodies.js';
import type { Changes } from '../../bodies/changes.js';
import type { Clock } from '../../common/clock.js';
import type { Notices } from '../../dynamics/notices.js';
import type { Handlers } from './handlers.js';

export interface TurningNeeds {
  readonly bodies: Bodies;
  readonly attachments: Attachments;
  readonly changes: Changes;
  readonly notices: Notices;
  readonly clock: Clock;
}

/** The commands that set a body's orientation, or have it turn. */
export function turningHandlers(needs: TurningNeeds): Handlers<'turn' | 'turnTo' | 'angularVelocity'> {
  const { bodies, attachments, changes, notices, clock } = needs;
  /** A spin that stands still, from the body's orientation now. */
  const spinFromNow = (slot: number): Float64Array => {
    const spin = new Float64Array(Spin.size);
    bodies.copyOrientation(slot, clock.now, spin);
    spin[Spin.since] = clock.now;
    spin[Spin.until] = Infinity;
    return spin;
  };
  const turnRiders = (slot: number): void => {
    const riders = attachments.ridersOf(slot);
    if (riders.length > 0) changes.commit(slot, true);
    for (let i = 0; i < riders.length; i++) notices.spin(riders[i]);
  };
  const startSpin = (slot: number, spin: Float64Array): void => {
    if (attachments.rootOf(slot) === slot) {
      changes.restart(slot);
      if (angularSpeed(spin) > 0) bodies.setSpin(slot, spin);
      else bodies.setOrientation(slot, spin, spin[Spin.until] < Infinity ? Spin.end : Spin.start);
      turnRiders(slot);
    }
    notices.spin(slot);
  };
  return {
    [Op.turn]: (slot, data, at) => {
      const before = bodies.spinOf(slot);
      changes.disturb(slot);
      attachments.stopSwinging(slot);
      bodies.setOrientation(slot, data, at);
      attachments.capture(slot);
      if (!before) return turnRiders(slot);
      const spin = spinFromNow(slot);
      if (before[Spin.until] === Infinity) spin.set(before.subarray(Spin.rate, Spin.rate + 3), Spin.rate);
      changes.disturb(slot);
      startSpin(slot, spin);
    },
    [Op.angularVelocity]: (slot, data, at) => {
      const before = bodies.spinOf(slot);
      const isSame = [0, 1, 2].every((i) => data[at + i] === (before?.[Spin.rate + i] ?? 0));
      if (isSame && (before?.[Spin.until] ?? Infinity) === Infinity) return notices.spin(slot);
      const spin = spinFromNow(slot);
      spin.set(data.subarray(at, at + 3), Spin.rate);
      startSpin(slot, spin);
    },
    [Op.turnTo]: (slot, data, at) => {
      const spin = spinFromNow(slot);
      spin.set(data.subarray(at, at + 4), Spin.end);
      aimSpin(spin, data[at + 4]);
      startSpin(slot, spin);
    },
  };
}
