import { Query, QueryOp } from '../../../protocol/layout.js';
import type { Packet } from '../../../protocol/link.js';
import { OpenQuery } from './query.js';
import { SpatialQueries, type SpatialQueriesNeeds } from './spatial-queries.js';
import { TrajectoryQueries, type TrajectoryQueriesNeeds } from './trajectory-queries.js';

/** Answers a step's queries, in order. Each has a probe, a time and scratch of its own, and only reads the world. */
export class Queries {
  private readonly query: OpenQuery;
  private readonly trajectories: TrajectoryQueries;
  private readonly handlers: Record<number, () => void>;

  constructor(needs: TrajectoryQueriesNeeds & SpatialQueriesNeeds) {
    this.query = new OpenQuery(needs.bodies, needs.attachments);
    this.trajectories = new TrajectoryQueries(needs, this.query);
    const spatial = new SpatialQueries(needs, this.query);
    this.handlers = {
      [QueryOp.nextContact]: () => this.trajectories.nextContact(),
      [QueryOp.path]: () => this.trajectories.path(),
      [QueryOp.rayCast]: () => spatial.cast(),
      [QueryOp.shapeCast]: () => spatial.cast(),
      [QueryOp.overlap]: () => spatial.overlap(),
      [QueryOp.nearest]: () => spatial.nearest(),
    } satisfies Record<(typeof QueryOp)[keyof typeof QueryOp], () => void>;
  }

  answer({ data, length }: Packet, answers: Packet): void {
    if (length === 0) return;
    this.query.answers = answers;
    this.trajectories.forgetSpeeds();
    for (let at = 0; at < length; at += data[at + Query.size] | 0) {
      this.query.open(data, at);
      this.handlers[data[at + Query.op] | 0]();
    }
  }
}
