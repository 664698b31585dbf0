// What time alone does to bodies, once a step.
import { Extra, FLIGHT, VX } from './state/bodies.js';
import { ALIVE, ATTACHED, HAS_EXTRAS, INTANGIBLE } from './state/flags.js';
import type { WorldCore } from './state/world-core.js';

/** World time is a sum of steps, so a span of whole steps may end this share of one too late. */
const STEP_ROUND_OFF = 1e-6;

export function applyForces(core: WorldCore, message: { readonly dt: number }): void {
  const { clock, forced, bodies } = core;
  const { flights, extras, flags } = bodies;
  const dt = clock.forcedUntil > clock.now ? clock.stepEnd - clock.forcedUntil : message.dt;
  if (dt <= 0) return;
  clock.forcedUntil = clock.stepEnd;
  for (let i = forced.list.length - 1; i >= 0; i--) {
    const slot = forced.list.data[i];
    const a = slot * Extra.size + Extra.acceleration;
    const v = slot * FLIGHT + VX;
    const drag = extras[slot * Extra.size + Extra.drag];
    const accelerates = extras[a] !== 0 || extras[a + 1] !== 0 || extras[a + 2] !== 0;
    if ((flags[slot] & (ALIVE | HAS_EXTRAS)) !== (ALIVE | HAS_EXTRAS) || (!accelerates && drag === 0)) forced.dropAt(i);
    else if (
      (flags[slot] & ATTACHED) === 0 &&
      (accelerates || flights[v] !== 0 || flights[v + 1] !== 0 || flights[v + 2] !== 0)
    ) {
      core.anchor(slot);
      for (let k = 0; k < 3; k++) flights[v + k] = (flights[v + k] + extras[a + k] * dt) / (1 + drag * dt);
      core.launch(slot);
    }
  }
}

export function endIntangibility(core: WorldCore): void {
  const { clock, intangible, bodies } = core;
  if (intangible.list.length === 0) return;
  const due = clock.now + STEP_ROUND_OFF * (clock.stepEnd - clock.now);
  for (let i = intangible.list.length - 1; i >= 0; i--) {
    const slot = intangible.list.data[i];
    const isIntangible = (bodies.flags[slot] & (ALIVE | INTANGIBLE)) === (ALIVE | INTANGIBLE);
    if (isIntangible && bodies.extras[slot * Extra.size + Extra.tangibleFrom] > due) continue;
    intangible.dropAt(i);
    bodies.flags[slot] &= ~INTANGIBLE;
    if (isIntangible) core.disturb(slot);
  }
}
