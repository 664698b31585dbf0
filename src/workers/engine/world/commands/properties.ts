import type { BodyProperties } from '../../../../protocol/bodies.js';
import { NONE, normalise, Op } from '../../../../protocol/layout.js';
import { type Bodies, Extra } from '../../bodies/bodies.js';
import type { Changes } from '../../bodies/changes.js';
import { IGNORES_ONE, IMMOVABLE, INTANGIBLE, ONE_WAY } from '../../bodies/flags.js';
import type { Clock } from '../../common/clock.js';
import type { Forces } from '../../dynamics/forces.js';
import type { Islands } from '../../dynamics/lasting/islands.js';
import type { Handlers } from './handlers.js';

export interface PropertyNeeds {
  readonly bodies: Bodies;
  readonly changes: Changes;
  readonly forces: Forces;
  readonly islands: Islands;
  readonly clock: Clock;
}

/** The commands behind `update`. */
export function propertyHandlers(needs: PropertyNeeds): Handlers<Exclude<keyof BodyProperties, 'angularVelocity'>> {
  const { bodies, changes, forces, islands, clock } = needs;
  const setExtras = (slot: number, field: number, data: Float64Array, at: number, count = 1): number => {
    const place = bodies.extrasOf(slot) + field;
    for (let i = 0; i < count; i++) bodies.extras[place + i] = data[at + i];
    return place;
  };
  return {
    [Op.acceleration]: (slot, data, at) => {
      setExtras(slot, Extra.acceleration, data, at, 3);
      forces.forced.add(slot);
    },
    [Op.drag]: (slot, data, at) => {
      setExtras(slot, Extra.drag, data, at);
      forces.forced.add(slot);
    },
    [Op.lifetime]: (slot, data, at) => {
      const place = setExtras(slot, Extra.expiry, data, at);
      bodies.extras[place] += clock.now;
      changes.unpredicted.add(slot);
    },
    [Op.intangible]: (slot, data, at) => {
      const place = setExtras(slot, Extra.tangibleFrom, data, at);
      bodies.extras[place] += clock.now;
      bodies.setFlag(slot, INTANGIBLE, data[at] > 0);
      forces.intangible.add(slot);
      changes.disturb(slot);
    },
    [Op.pierce]: (slot, data, at) => void setExtras(slot, Extra.pierce, data, at),
    [Op.ignores]: (slot, data, at) => {
      setExtras(slot, Extra.ignores, data, at);
      bodies.setFlag(slot, IGNORES_ONE, data[at] !== NONE);
      changes.disturb(slot);
    },
    [Op.kind]: (slot, data, at) => {
      bodies.setKind(slot, data[at] | 0);
      changes.disturb(slot);
    },
    [Op.immovable]: (slot, data, at) => {
      if ((data[at] !== 0) !== ((bodies.flags[slot] & IMMOVABLE) !== 0)) islands.release(slot);
      bodies.setFlag(slot, IMMOVABLE, data[at] !== 0);
      changes.disturb(slot);
    },
    [Op.mass]: (slot, data, at) => void (bodies.masses[slot] = data[at]),
    [Op.restitution]: (slot, data, at) => void (bodies.restitutions[slot] = data[at]),
    [Op.gravityScale]: (slot, data, at) => {
      setExtras(slot, Extra.gravityScale, data, at);
      if (bodies.hasGravity) changes.restart(slot);
    },
    [Op.friction]: (slot, data, at) => void setExtras(slot, Extra.friction, data, at),
    [Op.maxSpeed]: (slot, data, at) => void setExtras(slot, Extra.maxSpeed, data, at),
    [Op.oneWay]: (slot, data, at) => {
      const place = setExtras(slot, Extra.oneWay, data, at, 3);
      bodies.setFlag(slot, ONE_WAY, data[at] !== 0 || data[at + 1] !== 0 || data[at + 2] !== 0);
      if ((bodies.flags[slot] & ONE_WAY) !== 0) normalise(bodies.extras, place, 3);
      changes.disturb(slot);
    },
  };
}
