import type { BodyProperties } from '../../../protocol/bodies.js';
import { Op } from '../../../protocol/layout.js';
import { Extra } from '../state/bodies.js';
import { IMMOVABLE, INTANGIBLE } from '../state/flags.js';
import type { WorldCore } from '../state/world-core.js';

/** Takes a body's slot, and the command's arguments from `at`. */
export type Handler = (slot: number, data: Float64Array, at: number) => void;
export type Handlers<Name extends keyof typeof Op> = Partial<Record<(typeof Op)[Name], Handler>>;

/** The commands behind `update`. */
export function propertyHandlers(core: WorldCore): Handlers<keyof BodyProperties> {
  const { bodies, clock } = core;
  const setExtra = (slot: number, field: number, data: Float64Array, at: number): number => {
    const place = bodies.extrasOf(slot) + field;
    bodies.extras[place] = data[at];
    return place;
  };
  return {
    [Op.acceleration]: (slot, data, at) => {
      for (let i = 0; i < 3; i++) setExtra(slot, Extra.acceleration + i, data, at + i);
      core.forced.add(slot);
    },
    [Op.drag]: (slot, data, at) => {
      setExtra(slot, Extra.drag, data, at);
      core.forced.add(slot);
    },
    [Op.lifetime]: (slot, data, at) => {
      const place = setExtra(slot, Extra.expiry, data, at);
      bodies.extras[place] += clock.now;
      core.unpredicted.add(slot);
    },
    [Op.intangible]: (slot, data, at) => {
      const place = setExtra(slot, Extra.tangibleFrom, data, at);
      bodies.extras[place] += clock.now;
      bodies.flags[slot] = data[at] > 0 ? bodies.flags[slot] | INTANGIBLE : bodies.flags[slot] & ~INTANGIBLE;
      core.intangible.add(slot);
      core.disturb(slot);
    },
    [Op.pierce]: (slot, data, at) => void setExtra(slot, Extra.pierce, data, at),
    [Op.ignores]: (slot, data, at) => {
      setExtra(slot, Extra.ignores, data, at);
      core.disturb(slot);
    },
    [Op.kind]: (slot, data, at) => {
      bodies.kinds[slot] = data[at];
      core.disturb(slot);
    },
    [Op.immovable]: (slot, data, at) => {
      bodies.flags[slot] = data[at] === 0 ? bodies.flags[slot] & ~IMMOVABLE : bodies.flags[slot] | IMMOVABLE;
      core.disturb(slot);
    },
    [Op.mass]: (slot, data, at) => void (bodies.masses[slot] = data[at]),
    [Op.restitution]: (slot, data, at) => void (bodies.restitutions[slot] = data[at]),
  };
}
