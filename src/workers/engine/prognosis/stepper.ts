import { NONE } from '../../../protocol/layout.js';
import { Overlaps } from '../response/overlaps.js';
import { BY_LIFETIME } from '../response/partings.js';
import type { Responder } from '../response/responder.js';
import { isPermeable } from '../state/pair-table.js';
import type { WorldCore } from '../state/world-core.js';
import { Agenda, EXPIRY, LEAVING } from './agenda.js';
import { BallForecast } from './ball-forecast.js';
import { BATCH, Prefetcher } from './prefetcher.js';
import { contactUnder, Predictor } from './predictor.js';

/** Runs a step in the prognosis mode: every contact at its exact time, in order. */
export class PrognosisStepper {
  readonly agenda: Agenda;
  private readonly core: WorldCore;
  private readonly responder: Responder;
  private readonly predictor: Predictor;
  private readonly overlaps: Overlaps;
  private readonly prefetcher: Prefetcher;
  private readonly balls: BallForecast;

  constructor(core: WorldCore, responder: Responder) {
    this.core = core;
    this.responder = responder;
    this.agenda = new Agenda(core);
    this.predictor = new Predictor(core, this.agenda);
    this.overlaps = new Overlaps(core, responder);
    this.prefetcher = new Prefetcher(core, this.agenda, responder.streaks);
    this.balls = new BallForecast(core);
  }

  run(stopAtContact: boolean): void {
    const { agenda, predictor, prefetcher } = this;
    const { calendar } = agenda;
    const { clock } = this.core;
    const { contacts } = this.responder.reporter;
    this.overlaps.resolve();
    predictor.beginStep();
    this.#crossEarly();
    calendar.open();
    while (calendar.hasNext() && !(stopAtContact && contacts.length > 0)) {
      prefetcher.forMeetings();
      const slot = calendar.first;
      const event = agenda.eventOf(slot);
      clock.now = Math.min(calendar.due[slot], clock.stepEnd);
      if (event === LEAVING) predictor.cross(slot);
      else if (event === EXPIRY) this.responder.partings.remove(slot, BY_LIFETIME);
      else this.#meet(slot);
      predictor.catchUp();
    }
    calendar.close();
    if (!(stopAtContact && contacts.length > 0)) clock.now = clock.stepEnd;
  }

  #crossEarly(): void {
    const { prefetcher } = this;
    const { slots } = prefetcher;
    const due = this.agenda.calendar.collect();
    for (let next = 0; next < due.length;) {
      for (slots.length = 0; slots.length < BATCH && next < due.length; next++) slots.push(due.data[next]);
      prefetcher.forCrossings();
      this.predictor.crossEarly(slots);
    }
  }

  #meet(slot: number): void {
    const { core, responder } = this;
    const { encounter } = core;
    const partner = this.agenda.partnerOf(slot);
    if (partner === NONE) return core.unpredicted.add(slot);
    core.repredict(slot);
    if (isPermeable(core.pairs.state(slot, partner))) return responder.partings.part(slot, partner);
    encounter.loadFlights(slot, partner);
    const isClear = this.balls.settle(slot, partner) && encounter.time < Infinity;
    if (!isClear && !encounter.findContact(contactUnder(core.ruleFor(slot, partner)), true)) return;
    encounter.measure();
    responder.respond();
  }
}
