import { BOUNDS_SLOT, FIRST_SLOT } from '../../../protocol/layout.js';
import type { Configuration, StepMessage } from '../../../protocol/link.js';
import { createPacket, recycle, reserve } from '../../../protocol/packets.js';
import { BOUNDS_KIND } from '../../../protocol/settings.js';
import { RuleTable } from '../bodies/rule-table.js';
import { BLOCK_BITS } from '../events/calendar.js';
import type { Tuning } from '../events/tuning.js';
import { WorldParts } from './parts.js';

const GROWTH = 1.125;
/** Where there is lasting contact, a step longer than this many seconds is taken in ticks of the usual length. */
const LONGEST_TICK = 1 / 25;
const TICKS_PER_SECOND = 60;
const MOST_TICKS = 36_000;

const numbersOf = ({ mode, bounds, planar, rules, defaultResponse }: Configuration): string =>
  JSON.stringify([mode, bounds, planar, rules, defaultResponse]);

/** One world, and the order of things within its step. */
export class Simulation {
  readonly parts: WorldParts;
  settings: Configuration = {
    mode: 'prognosis',
    bounds: null,
    planar: false,
    rules: [],
    defaultResponse: 'bounce',
    kinds: [BOUNDS_KIND],
  };
  /** Exits that commands caused. They wait for a step with a length, so that asking a query loses none. */
  readonly heldBack = createPacket();
  /** Whether the caller has yet to hear how a restored world's bodies turn and touch. */
  isRestored = false;

  constructor(tuning: Tuning) {
    this.parts = new WorldParts(tuning);
    this.parts.grow(1 << BLOCK_BITS);
  }

  makeRoom(slotCount: number): void {
    const { length } = this.parts.bodies.ids;
    if (slotCount > length)
      this.parts.grow(((Math.ceil(Math.max(slotCount, GROWTH * length)) >> BLOCK_BITS) + 1) << BLOCK_BITS);
  }

  step(message: StepMessage): void {
    const { motions, notices, reporter, budget, commands, queries, clock } = this.parts;
    recycle(message.contacts);
    recycle(message.motions);
    recycle(message.notices);
    recycle(message.answers);
    motions.packet = message.motions;
    notices.open(message.notices);
    reporter.contacts = this.heldBack;
    reporter.tally = budget.spent = 0;
    if (this.isRestored) this.#retell();
    this.makeRoom(message.slotCount);
    if (message.configuration) this.#reconfigure(message.configuration);
    commands.apply(message.commands);
    if (message.dt > 0) this.#move(message);
    motions.publish();
    queries.answer(message.queries, message.answers);
    message.time = clock.now;
  }

  /** For a world without bodies. */
  configure(settings: Configuration): void {
    const { rules, environment, broadPhase, bodies } = this.parts;
    rules.table = new RuleTable(settings);
    this.settings = settings;
    environment.configure(settings);
    bodies.setGravity(settings.gravity);
    broadPhase.chartWalls();
  }

  #retell(): void {
    const { bodies, notices, touches } = this.parts;
    for (const slot of bodies.spins.keys()) notices.spin(slot);
    touches.allPlaces();
    this.isRestored = false;
  }

  #reconfigure(settings: Configuration): void {
    const { bodies, attachments, changes, environment, islands, partings, clock } = this.parts;
    // A new kind alone, which even a query can bring, must not change a single bit.
    const disturbs = numbersOf(settings) !== numbersOf(this.settings);
    const reweighs = JSON.stringify(settings.gravity) !== JSON.stringify(this.settings.gravity);
    const hadLastingContact = environment.hasLastingContact;
    const isRoot = (slot: number): boolean => attachments.rootOf(slot) === slot;
    const falling = reweighs ? bodies.slotsByAge().filter((slot) => isRoot(slot) && !attachments.isFixed(slot)) : [];
    if (disturbs && !settings.bounds) partings.partAll(BOUNDS_SLOT);
    for (const slot of falling) bodies.advance(slot, clock);
    for (const slot of falling) bodies.falls[slot] = 0;
    this.configure(settings);
    for (const slot of falling) changes.commit(slot);
    if (hadLastingContact && !environment.hasLastingContact)
      for (const slot of bodies.slotsByAge().filter(isRoot)) islands.release(slot);
    for (let slot = FIRST_SLOT; disturbs && slot < bodies.ids.length; slot++)
      if (bodies.isAlive(slot)) changes.disturb(slot);
  }

  #move(message: StepMessage): void {
    const { heldBack } = this;
    const { clock, reporter, forces, environment, frames, holds, crush, touches } = this.parts;
    const { contacts } = message;
    reserve(contacts, heldBack.length);
    for (let i = 0; i < heldBack.length; i++) contacts.data[i] = heldBack.data[i];
    recycle(heldBack);
    reporter.contacts = contacts;
    clock.stepStart = clock.now;
    clock.stepEnd = clock.now + message.dt;
    forces.endIntangibility();
    forces.apply(message);
    if (environment.mode === 'prognosis') this.#runTicks(message);
    else frames.run();
    holds.release();
    crush.endStep();
    touches.flush();
  }

  #runTicks({ dt, stopAtContact, contacts }: StepMessage): void {
    const { clock, environment, overlaps, lasting, events, crush } = this.parts;
    const { stepStart, stepEnd } = clock;
    const isLong = environment.hasLastingContact && dt > LONGEST_TICK;
    const ticks = isLong ? Math.min(MOST_TICKS, Math.round(dt * TICKS_PER_SECOND)) : 1;
    for (let tick = 1; tick <= ticks; tick++) {
      clock.stepStart = clock.now;
      clock.stepEnd = tick === ticks ? stepEnd : stepStart + (dt * tick) / ticks;
      if (tick > 1) crush.endStep();
      overlaps.resolve();
      if (environment.hasLastingContact) lasting.tick();
      events.run(stopAtContact ? contacts : undefined);
      if (stopAtContact && contacts.length > 0) return;
    }
  }
}
