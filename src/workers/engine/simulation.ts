import { FIRST_SLOT } from '../../protocol/layout.js';
import type { StepMessage } from '../../protocol/link.js';
import { createPacket, recycle, reserve } from '../../protocol/packets.js';
import type { Planner } from './broad-phase/plan.js';
import { Commands } from './commands/commands.js';
import { applyForces, endIntangibility } from './forces.js';
import { FrameStepper } from './frame-stepper.js';
import { BLOCK_BITS } from './prognosis/calendar.js';
import { PrognosisStepper } from './prognosis/stepper.js';
import { Queries } from './queries/queries.js';
import { Responder } from './response/responder.js';
import { WorldCore } from './state/world-core.js';

const GROWTH = 1.125;

/** One world, and the order of things within its step. */
export class Simulation {
  readonly core: WorldCore;
  readonly responder: Responder;
  /** Exits that commands caused. They wait for a step with a length, so that asking a query loses none. */
  readonly heldBack = createPacket();
  private readonly commands: Commands;
  private readonly prognosis: PrognosisStepper;
  private readonly frames: FrameStepper;
  private readonly queries: Queries;

  constructor(planner: Planner) {
    this.core = new WorldCore(planner);
    this.responder = new Responder(this.core);
    this.commands = new Commands(this.core, this.responder);
    this.prognosis = new PrognosisStepper(this.core, this.responder);
    this.frames = new FrameStepper(this.core, this.responder);
    this.queries = new Queries(this.core);
    this.makeRoom(FIRST_SLOT + 1);
  }

  makeRoom(slotCount: number): void {
    if (slotCount <= this.core.bodies.ids.length) return;
    const capacity =
      ((Math.ceil(Math.max(slotCount, GROWTH * this.core.bodies.ids.length)) >> BLOCK_BITS) + 1) << BLOCK_BITS;
    this.core.grow(capacity);
    this.responder.streaks.grow(capacity);
    this.prognosis.agenda.grow(capacity);
  }

  step(message: StepMessage): void {
    const { core } = this;
    const { reporter } = this.responder;
    recycle(message.contacts);
    recycle(message.motions);
    recycle(message.notices);
    recycle(message.answers);
    core.motions = message.motions;
    reporter.notices = message.notices;
    reporter.contacts = this.heldBack;
    reporter.tally = core.budget.spent = 0;
    this.makeRoom(message.slotCount);
    if (message.configuration) this.commands.configure(message.configuration);
    this.commands.apply(message.commands);
    if (message.dt > 0) this.#move(message);
    core.sync();
    this.queries.answer(message.queries, message.answers);
    message.time = core.clock.now;
  }

  #move(message: StepMessage): void {
    const { core, heldBack } = this;
    const { clock } = core;
    const { contacts } = message;
    reserve(contacts, heldBack.length);
    for (let i = 0; i < heldBack.length; i++) contacts.data[i] = heldBack.data[i];
    recycle(heldBack);
    this.responder.reporter.contacts = contacts;
    clock.stepStart = clock.now;
    clock.stepEnd = clock.now + message.dt;
    endIntangibility(core);
    applyForces(core, message);
    if (core.settings.mode === 'prognosis') this.prognosis.run(message.stopAtContact);
    else this.frames.run();
    this.responder.endStep();
  }
}
