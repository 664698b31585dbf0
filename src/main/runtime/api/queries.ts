import type * as Engine from '../../../protocol/queries.js';
import type { Body } from './body.js';
import type { Selector } from './names.js';

/** One of the engine's questions, with handles in place of ids. */
export type Asking<Q, S extends Selector> = Omit<Q, 'body' | 'kinds' | 'except'> & {
  /** Only these kinds and tags. By default all, though only a prognosis finds the bounds without naming them. */
  readonly kinds?: readonly S[];
  /** Leaves out this body and all that is attached to it. */
  readonly except?: Body;
};

/** One of the engine's findings, with a handle in place of the id. */
export type Finding<F, S extends Selector> = Omit<F, 'body' | 'kind'> & { readonly body: Body<S> };

export type BodyFound<S extends Selector = 'any'> = Finding<Engine.Found, S>;
export type BodyAtDistance<S extends Selector = 'any'> = Finding<Engine.FoundAtDistance, S>;
export type Prediction<S extends Selector = 'any'> = Finding<Engine.PredictedHit, S>;

export interface Path<S extends Selector = 'any'> extends Omit<Engine.PredictedPath, 'hits'> {
  readonly hits: readonly Prediction<S>[];
}

/**
 * Questions travel with the next step and are answered on its end state, after its contact handlers, in the order of
 * asking. Asking changes nothing in the world.
 */
export interface GameQueries {
  /** What a body will meet first within the horizon, if everything flies, falls and turns on as it does now. */
  nextContact<S extends Selector = 'any'>(
    body: Body,
    question: Asking<Engine.PrognosisQuery, S>,
    answer: (hit: Prediction<S> | undefined) => void,
  ): void;
  /** A body's path through several bounces. */
  path<S extends Selector = 'any'>(
    body: Body,
    question: Asking<Engine.PathQuery, S>,
    answer: (path: Path<S>) => void,
  ): void;
  rayCast<S extends Selector = 'any'>(
    question: Asking<Engine.RayQuery, S>,
    answer: (found: BodyAtDistance<S> | undefined) => void,
  ): void;
  shapeCast<S extends Selector = 'any'>(
    question: Asking<Engine.ShapeCastQuery, S>,
    answer: (found: BodyAtDistance<S> | undefined) => void,
  ): void;
  /** The bodies that some shapes overlap, oldest first. */
  overlap<S extends Selector = 'any'>(
    question: Asking<Engine.OverlapQuery, S>,
    answer: (found: readonly BodyFound<S>[]) => void,
  ): void;
  /** The body whose surface is nearest to a point. */
  nearest<S extends Selector = 'any'>(
    question: Asking<Engine.NearestQuery, S>,
    answer: (found: BodyAtDistance<S> | undefined) => void,
  ): void;
}
