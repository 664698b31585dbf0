import type { EngineApi, StepMessage, WorldState } from '../../protocol/link.js';
import { SamplingPlanner, type Planner } from './broad-phase/plan.js';
import { Simulation } from './simulation.js';
import { describeWorld } from './snapshot/describe.js';
import { readSnapshot } from './snapshot/read.js';
import { writeSnapshot } from './snapshot/write.js';

/** The collision engine, as the worker serves it. */
export class Engine implements EngineApi {
  private readonly planner: Planner;
  private simulation: Simulation;
  /** A step that threw has left the world half done. */
  private failure: { readonly reason: unknown } | undefined;

  constructor(planner: Planner = new SamplingPlanner()) {
    this.planner = planner;
    this.simulation = new Simulation(planner);
  }

  step(message: StepMessage): StepMessage {
    const simulation = this.#whole();
    try {
      simulation.step(message);
    } catch (reason) {
      this.failure = { reason };
      throw reason;
    }
    return message;
  }

  snapshot(): ArrayBuffer {
    return writeSnapshot(this.#whole());
  }

  restore(snapshot: ArrayBuffer): WorldState {
    const restored = new Simulation(this.planner);
    readSnapshot(snapshot, restored);
    this.simulation = restored;
    this.failure = undefined;
    return this.describe();
  }

  describe(): WorldState {
    return describeWorld(this.#whole().core);
  }

  #whole(): Simulation {
    if (this.failure) throw this.failure.reason;
    return this.simulation;
  }
}
