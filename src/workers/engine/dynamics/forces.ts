import { VELOCITY } from '../../../protocol/trajectory.js';
import { type Bodies, Extra, TRAJECTORY } from '../bodies/bodies.js';
import type { Changes } from '../bodies/changes.js';
import {
  ALIVE,
  ASLEEP,
  ATTACHED,
  HAS_EXTRAS,
  IN_FORCED,
  IN_INTANGIBLE,
  IN_ROUSED,
  INTANGIBLE,
} from '../bodies/flags.js';
import { SlotSet } from '../bodies/slot-set.js';
import type { Clock } from '../common/clock.js';

/** World time is a sum of steps, so a span of whole steps may end this share of one too late. */
const STEP_ROUND_OFF = 1e-6;

/** v ← (v + a·dt) / (1 + k·dt), for a body that has extras and whose trajectory starts now. */
export function accelerate({ trajectories, extras }: Bodies, slot: number, dt: number): void {
  const a = slot * Extra.size + Extra.acceleration;
  const v = slot * TRAJECTORY + VELOCITY;
  const drag = extras[slot * Extra.size + Extra.drag];
  for (let k = 0; k < 3; k++) trajectories[v + k] = (trajectories[v + k] + extras[a + k] * dt) / (1 + drag * dt);
}

/** What time alone does to bodies, once a step. */
export class Forces {
  /** Have acceleration or drag. */
  readonly forced: SlotSet;
  readonly intangible: SlotSet;

  constructor(
    private readonly bodies: Bodies,
    private readonly changes: Changes,
    private readonly clock: Clock,
  ) {
    this.forced = new SlotSet(bodies, IN_FORCED);
    this.intangible = new SlotSet(bodies, IN_INTANGIBLE);
  }

  apply(step: { readonly dt: number }): void {
    const { clock, forced, bodies } = this;
    const { trajectories, extras, flags, falls } = bodies;
    const dt = clock.forcedUntil > clock.now ? clock.stepEnd - clock.forcedUntil : step.dt;
    if (dt <= 0) return;
    clock.forcedUntil = clock.stepEnd;
    for (let i = forced.list.length - 1; i >= 0; i--) {
      const slot = forced.list.data[i];
      const a = slot * Extra.size + Extra.acceleration;
      const v = slot * TRAJECTORY + VELOCITY;
      const accelerates = extras[a] !== 0 || extras[a + 1] !== 0 || extras[a + 2] !== 0;
      const moves =
        trajectories[v] !== 0 || trajectories[v + 1] !== 0 || trajectories[v + 2] !== 0 || falls[slot] !== 0;
      const isForced = accelerates || extras[slot * Extra.size + Extra.drag] !== 0;
      if ((flags[slot] & (ALIVE | HAS_EXTRAS)) !== (ALIVE | HAS_EXTRAS) || !isForced) forced.dropAt(i);
      else if (
        (flags[slot] & ATTACHED) === 0 &&
        (flags[slot] & (ASLEEP | IN_ROUSED)) !== ASLEEP &&
        (accelerates || moves)
      ) {
        bodies.advance(slot, clock);
        accelerate(bodies, slot, dt);
        this.changes.commit(slot);
      }
    }
  }

  endIntangibility(): void {
    const { clock, intangible, bodies } = this;
    if (intangible.list.length === 0) return;
    const due = clock.now + STEP_ROUND_OFF * (clock.stepEnd - clock.now);
    for (let i = intangible.list.length - 1; i >= 0; i--) {
      const slot = intangible.list.data[i];
      const isIntangible = (bodies.flags[slot] & (ALIVE | INTANGIBLE)) === (ALIVE | INTANGIBLE);
      if (isIntangible && bodies.extras[slot * Extra.size + Extra.tangibleFrom] > due) continue;
      intangible.dropAt(i);
      bodies.flags[slot] &= ~INTANGIBLE;
      if (isIntangible) this.changes.disturb(slot);
    }
  }
}
