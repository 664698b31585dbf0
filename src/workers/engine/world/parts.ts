import { Attachments } from '../bodies/attachments.js';
import { Bodies } from '../bodies/bodies.js';
import { Changes } from '../bodies/changes.js';
import { Environment } from '../bodies/environment.js';
import { PairRules } from '../bodies/pair-rules.js';
import { PairTable } from '../bodies/pair-table.js';
import { BroadPhase } from '../broad-phase/broad-phase.js';
import { Cull } from '../broad-phase/cull.js';
import { Neighbourhood } from '../broad-phase/neighbourhood.js';
import { SweptSpheres } from '../broad-phase/swept-spheres.js';
import { Budget } from '../common/budget.js';
import { Clock } from '../common/clock.js';
import { CollapseGuard } from '../dynamics/collapse-guard.js';
import { Crush } from '../dynamics/crush.js';
import { Forces } from '../dynamics/forces.js';
import { Holds } from '../dynamics/holds.js';
import { InternalEdges } from '../dynamics/internal-edges.js';
import { ContactTable } from '../dynamics/lasting/contact-table.js';
import { IslandBuilder } from '../dynamics/lasting/island-builder.js';
import { IslandWriter } from '../dynamics/lasting/island-writer.js';
import { Islands } from '../dynamics/lasting/islands.js';
import { LastingContacts } from '../dynamics/lasting/lasting-contacts.js';
import { NeighbourLists } from '../dynamics/lasting/neighbour-lists.js';
import { Places } from '../dynamics/lasting/places.js';
import { TouchReporter } from '../dynamics/lasting/touch-reporter.js';
import { Motions } from '../dynamics/motions.js';
import { Notices } from '../dynamics/notices.js';
import { Depenetration } from '../dynamics/overlaps/depenetration.js';
import { MoveAndSlide } from '../dynamics/overlaps/move-and-slide.js';
import { Overlaps } from '../dynamics/overlaps/overlaps.js';
import { Partings } from '../dynamics/partings.js';
import { Reporter } from '../dynamics/reporter.js';
import { Responder } from '../dynamics/responder.js';
import { EventLoop } from '../events/event-loop.js';
import { Forecaster } from '../events/forecaster.js';
import { Predictor } from '../events/predictor.js';
import { Prefetcher } from '../events/prefetcher.js';
import { Schedule } from '../events/schedule.js';
import type { Tuning } from '../events/tuning.js';
import { BodyPair } from '../narrow-phase/body-pair.js';
import { Queries } from '../queries/queries.js';
import { ShapeStore } from '../shapes/shape-store.js';
import { Commands } from './commands/commands.js';
import { FrameStepper } from './frame-stepper.js';

/** Makes the parts of one world, from the lowest up. Each is handed what it names, and has scratch of its own. */
export class WorldParts {
  readonly clock = new Clock();
  readonly budget = new Budget();
  readonly store = new ShapeStore();
  readonly environment = new Environment();
  readonly bodies = new Bodies();
  readonly attachments = new Attachments(this.bodies, this.clock);
  readonly pairs = new PairTable(this.bodies);
  readonly rules = new PairRules(this.bodies, this.attachments, this.pairs);
  readonly changes = new Changes(this.bodies, this.attachments, this.clock);
  readonly notices = new Notices(this.bodies, this.clock);
  readonly reporter = new Reporter(this.bodies, this.clock);
  readonly forces = new Forces(this.bodies, this.changes, this.clock);
  readonly holds = new Holds(this.bodies, this.changes, this.clock);
  readonly guard = new CollapseGuard(this.bodies, this.clock, this.environment);
  readonly crush = new Crush(this.bodies, this.attachments, this.pairs, this.changes, this.guard, this.clock);
  readonly table = new ContactTable(this.attachments);
  readonly touches = new TouchReporter(this.bodies, this.table, this.notices, this.clock);
  readonly broadPhase: BroadPhase;
  readonly motions: Motions;
  readonly islands: Islands;
  readonly builder: IslandBuilder;
  readonly lasting: LastingContacts;
  readonly partings: Partings;
  readonly responder: Responder;
  readonly overlaps: Overlaps;
  readonly schedule: Schedule;
  readonly events: EventLoop;
  readonly frames: FrameStepper;
  readonly queries: Queries;
  readonly commands: Commands;

  constructor(tuning: Tuning) {
    const { clock, budget, store, environment, bodies, attachments, pairs, rules, changes } = this;
    const { notices, reporter, forces, holds, guard, crush, table, touches } = this;
    const broadPhase = (this.broadPhase = new BroadPhase(bodies, clock, environment, tuning.planner));
    const motions = (this.motions = new Motions(bodies, changes, broadPhase));
    const newPair = (): BodyPair => new BodyPair(bodies, environment, budget);
    const newCull = (): Cull => new Cull(bodies, environment, budget);
    const searching = (): { neighbourhood: Neighbourhood; pair: BodyPair } => ({
      neighbourhood: new Neighbourhood(bodies, clock, rules, broadPhase, newCull(), newPair()),
      pair: newPair(),
    });

    const islands = (this.islands = new Islands({
      bodies,
      attachments,
      changes,
      environment,
      table,
      touches,
      notices,
    }));
    const neighbours = new NeighbourLists({
      bodies,
      attachments,
      rules,
      environment,
      broadPhase,
      table,
      islands,
      clock,
      pair: newPair(),
    });
    const places = new Places(bodies, attachments, environment, table, clock, newPair());
    const builder = (this.builder = new IslandBuilder({
      bodies,
      attachments,
      rules,
      environment,
      table,
      touches,
      islands,
      places,
      clock,
    }));
    const writer = new IslandWriter(
      { bodies, attachments, pairs, rules, changes, table, touches, islands, places, reporter, clock },
      builder.constraints,
    );
    const lasting = (this.lasting = new LastingContacts({
      bodies,
      attachments,
      pairs,
      motions,
      table,
      touches,
      islands,
      neighbours,
      places,
      builder,
      writer,
    }));

    const partings = (this.partings = new Partings({
      bodies,
      attachments,
      pairs,
      changes,
      broadPhase,
      islands,
      reporter,
      notices,
      clock,
      pair: newPair(),
    }));
    const internalEdges = new InternalEdges(attachments, rules, pairs, clock, searching().neighbourhood, newPair());
    const responder = (this.responder = new Responder({
      bodies,
      attachments,
      pairs,
      rules,
      changes,
      environment,
      clock,
      reporter,
      notices,
      partings,
      guard,
      crush,
      holds,
      internalEdges,
      lasting,
    }));
    const mover = new MoveAndSlide({
      bodies,
      attachments,
      rules,
      changes,
      environment,
      broadPhase,
      clock,
      ...searching(),
    });
    const depenetration = new Depenetration({
      bodies,
      attachments,
      pairs,
      rules,
      islands,
      clock,
      mover,
      ...searching(),
    });
    this.overlaps = new Overlaps({
      broadPhase,
      bodies,
      attachments,
      pairs,
      rules,
      changes,
      motions,
      islands,
      responder,
      partings,
      depenetration,
      clock,
      ...searching(),
    });

    const schedule = (this.schedule = new Schedule(bodies, broadPhase, clock));
    const forecaster = new Forecaster({
      bodies,
      attachments,
      pairs,
      rules,
      table,
      environment,
      clock,
      pair: newPair(),
    });
    const sweptSpheres = new SweptSpheres(bodies, budget);
    const predictor = new Predictor({
      bodies,
      pairs,
      changes,
      motions,
      broadPhase,
      schedule,
      forecaster,
      clock,
      cull: newCull(),
      sweptSpheres,
      tuning,
    });
    const prefetcher = new Prefetcher(bodies, broadPhase, schedule, guard, tuning.prefetchesFrom);
    this.events = new EventLoop({
      bodies,
      pairs,
      changes,
      schedule,
      predictor,
      forecaster,
      prefetcher,
      responder,
      partings,
      clock,
    });

    this.queries = new Queries({ bodies, attachments, pairs, rules, store, environment, broadPhase, budget, clock });
    this.frames = new FrameStepper({
      bodies,
      attachments,
      pairs,
      rules,
      changes,
      environment,
      broadPhase,
      motions,
      responder,
      partings,
      reporter,
      clock,
      ...searching(),
    });
    this.commands = new Commands({
      bodies,
      attachments,
      pairs,
      rules,
      changes,
      store,
      environment,
      motions,
      forces,
      guard,
      islands,
      lasting,
      partings,
      notices,
      clock,
      ...searching(),
    });
  }

  grow(capacity: number): void {
    const { bodies, pairs, table, broadPhase, guard, islands, builder, schedule } = this;
    for (const part of [bodies, pairs.index, table.index, broadPhase, guard, islands, builder, schedule])
      part.grow(capacity);
  }
}
