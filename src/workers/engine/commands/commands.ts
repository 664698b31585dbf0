import type { BodyProperties } from '../../../protocol/bodies.js';
import { BOUNDS_SLOT, Command, FIRST_SLOT, NONE, Op, Spawn } from '../../../protocol/layout.js';
import type { Configuration, Packet } from '../../../protocol/link.js';
import { Neighbourhood } from '../response/neighbourhood.js';
import { BLOCKED, WITH_PARENT } from '../response/partings.js';
import type { Responder } from '../response/responder.js';
import { FLIGHT, SINCE, VX } from '../state/bodies.js';
import { INTANGIBLE } from '../state/flags.js';
import { BOUNCE } from '../state/rule-table.js';
import type { WorldCore } from '../state/world-core.js';
import { propertyHandlers, type Handler, type Handlers } from './properties.js';

const withoutKinds = (settings: Configuration): string => {
  const { mode, bounds, planar, rules, defaultResponse } = settings;
  return JSON.stringify([mode, bounds, planar, rules, defaultResponse]);
};

/** Applies the caller's commands, which were checked when they were given. */
export class Commands {
  private readonly core: WorldCore;
  private readonly responder: Responder;
  private readonly neighbourhood: Neighbourhood;
  private readonly handlers: Partial<Record<number, Handler>>;

  constructor(core: WorldCore, responder: Responder) {
    this.core = core;
    this.responder = responder;
    this.neighbourhood = new Neighbourhood(core);
    this.handlers = { ...this.#motionHandlers(), ...propertyHandlers(core) };
  }

  configure(settings: Configuration): void {
    const { core } = this;
    const { bodies } = core;
    // A new kind alone, which even a query can bring, must not change a single bit.
    const changed = withoutKinds(settings) !== withoutKinds(core.settings);
    if (changed && !settings.bounds) this.responder.partings.partAll(BOUNDS_SLOT);
    core.configure(settings);
    for (let slot = FIRST_SLOT; changed && slot < bodies.ids.length; slot++)
      if (bodies.isAlive(slot)) core.disturb(slot);
  }

  apply({ data, length }: Packet): void {
    const { bodies } = this.core;
    for (let at = 0; at < length; at += data[at + Command.size] | 0) {
      const op = data[at + Command.op] | 0;
      const slot = data[at + Command.slot] | 0;
      if (op === Op.spawn || (bodies.ids[slot] === data[at + Command.id] && bodies.isAlive(slot))) {
        this.handlers[op]?.(slot, data, at + Command.args);
      }
    }
  }

  #motionHandlers(): Handlers<Exclude<keyof typeof Op, keyof BodyProperties>> {
    const { core, responder } = this;
    const { bodies, attachments } = core;
    return {
      [Op.spawn]: (slot, data, at) => this.#spawn(slot, data, at),
      [Op.remove]: (slot) => responder.partings.remove(slot, NONE),
      [Op.place]: (slot, data, at) => {
        core.disturb(slot);
        for (let i = 0; i < 3; i++) bodies.flights[slot * FLIGHT + i] = data[at + i];
        attachments.capture(slot);
        core.disturb(slot);
      },
      [Op.turn]: (slot, data, at) => {
        core.disturb(slot);
        bodies.setOrientation(slot, data, at);
        attachments.capture(slot);
        const riders = attachments.ridersOf(slot);
        if (riders.length > 0) core.launch(slot, true);
        for (let i = 0; i < riders.length; i++) responder.reporter.notice(riders[i], NONE);
      },
      [Op.setVelocity]: (slot, data, at) => {
        const root = attachments.rootOf(slot);
        core.anchor(root);
        for (let i = 0; i < 3 && root === slot; i++) bodies.flights[slot * FLIGHT + VX + i] = data[at + i];
        core.launch(root);
      },
      [Op.push]: (slot, data, at) => {
        const root = attachments.rootOf(slot);
        core.anchor(root);
        for (let i = 0; i < 3 && !core.isFixed(root); i++)
          bodies.flights[root * FLIGHT + VX + i] += data[at + i] / bodies.masses[root];
        core.launch(root);
      },
      [Op.reshape]: (slot, data, at) => {
        bodies.setShapes(slot, data, at);
        core.disturb(slot);
      },
      [Op.attach]: (slot, data, at) => {
        const parent = data[at] | 0;
        if (data[at + 1] === NONE) this.#attach(slot, NONE);
        else if (bodies.ids[parent] === data[at + 1] && bodies.isAlive(parent)) this.#attach(slot, parent);
        else responder.partings.remove(slot, WITH_PARENT);
      },
      [Op.setPair]: (slot, data, at) => {
        const other = data[at] | 0;
        if (bodies.ids[other] !== data[at + 1] || !bodies.isAlive(other)) return;
        if ((slot === BOUNDS_SLOT || other === BOUNDS_SLOT) && !core.settings.bounds) return;
        if (core.pairs.state(slot, other) !== data[at + 2]) responder.partings.part(slot, other);
        responder.remember(slot, other, data[at + 2] | 0);
        core.disturb(slot === BOUNDS_SLOT ? other : slot);
      },
      [Op.removeIfBlocked]: (slot) => {
        if (this.#isBlocked(slot)) responder.partings.remove(slot, BLOCKED);
      },
    };
  }

  #spawn(slot: number, data: Float64Array, at: number): void {
    const { core } = this;
    const { bodies } = core;
    const f = slot * FLIGHT;
    bodies.reset(slot);
    bodies.count++;
    bodies.ids[slot] = data[at - Command.args + Command.id];
    bodies.kinds[slot] = data[at + Spawn.kind];
    for (let i = 0; i < 3; i++) {
      bodies.flights[f + i] = data[at + Spawn.position + i];
      bodies.flights[f + VX + i] = data[at + Spawn.velocity + i];
    }
    bodies.flights[f + SINCE] = core.clock.now;
    bodies.setOrientation(slot, data, at + Spawn.orientation);
    bodies.setShapes(slot, data, at + Spawn.shapes);
    this.responder.streaks.reset(slot);
    core.nextId = bodies.ids[slot] + 1;
    core.disturb(slot);
  }

  /** What the body carries comes along to the new carrier. */
  #attach(slot: number, parent: number): void {
    const { core } = this;
    const { attachments } = core;
    const carrier = parent === NONE ? NONE : attachments.rootOf(parent);
    if (carrier === slot) return;
    core.disturb(slot);
    attachments.detach(slot);
    if (carrier === NONE) return;
    core.disturb(carrier);
    for (const rider of [slot, ...attachments.ridersOf(slot)]) {
      attachments.detach(rider);
      attachments.add(rider, carrier);
      attachments.capture(rider);
    }
    core.disturb(carrier);
  }

  #isBlocked(slot: number): boolean {
    const { core } = this;
    const { flags } = core.bodies;
    // A body that starts intangible still wants a free place to turn solid in.
    const intangible = flags[slot] & INTANGIBLE;
    flags[slot] &= ~INTANGIBLE;
    core.sync();
    const touching = this.neighbourhood.findTouching(slot);
    let blocked = false;
    for (let i = 0; i < touching.length && !blocked; i++) {
      core.encounter.loadNow(slot, touching.data[i]);
      blocked = (core.ruleFor(slot, touching.data[i]) & BOUNCE) !== 0 && core.encounter.overlapsDeeply();
    }
    flags[slot] |= intangible;
    return blocked;
  }
}
