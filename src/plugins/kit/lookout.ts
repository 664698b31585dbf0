import { vec, type Body, type Game, type Prediction, type Selector, type Vec3 } from 'kollision';
import { spaceScale } from './space.js';

export interface LookoutOptions {
  /** Seconds that it looks ahead. */
  readonly horizon: number;
  /** It looks in one step of so many, which is its reaction time. */
  readonly everySteps: number;
  /** Default: solids and the bounds. */
  readonly kinds?: readonly Selector[];
}

const SWERVE_SECONDS = 0.5;
const LEAST_SWERVE_SPEED = 16;

/** Asks the engine what a body would hit at the velocity that it wants, and swerves if there is anything. */
export class Lookout {
  readonly #game: Game;
  readonly #body: Body;
  readonly #options: LookoutOptions;
  #swerve: Vec3 = vec.zero;
  #swerveEnds = -Infinity;

  constructor(game: Game, body: Body, options: LookoutOptions) {
    this.#game = game;
    this.#body = body;
    this.#options = options;
  }

  /** Call it once a step. It gives the velocity to fly instead. */
  avoid(wanted: Vec3): Vec3 {
    const { step, time, query } = this.#game;
    const { horizon, everySteps, kinds = ['solid', 'bounds'] } = this.#options;
    const velocity = time < this.#swerveEnds ? this.#swerve : wanted;
    if ((step + this.#body.id) % everySteps === 0) {
      query.nextContact(this.#body, { horizon, kinds, velocity }, (hit) => hit && this.#react(hit, velocity));
    }
    return velocity;
  }

  #react({ body: obstacle, normal }: Prediction<Selector>, velocity: Vec3): void {
    const speed = Math.max(vec.length(velocity), LEAST_SWERVE_SPEED * spaceScale(this.#game));
    // Along the obstacle's surface, on the side where the two already tend to pass, and a little away from it.
    const closing = vec.sub(velocity, obstacle.velocity);
    const along = vec.normalize(vec.addScaled(closing, normal, -vec.dot(closing, normal)), vec.perpendicular(normal));
    this.#swerve = vec.scale(vec.normalize(vec.addScaled(along, normal, -0.5)), speed);
    this.#swerveEnds = this.#game.time + SWERVE_SECONDS;
  }
}
