// The bits of `Bodies.flags`.

export const ALIVE = 1 << 0;
/** One sphere around the body's position. It needs no compound. */
export const BALL = 1 << 1;
export const TURNED = 1 << 2;
export const IMMOVABLE = 1 << 3;
export const ATTACHED = 1 << 4;
export const CARRIER = 1 << 5;
export const INTANGIBLE = 1 << 6;
/** Stopped by a rule until the step ends. */
export const HELD = 1 << 7;
/** Crushed against something immovable, and so immovable itself until the step ends. */
export const PINNED = 1 << 8;
/** Has a row in `Bodies.extras`. */
export const HAS_EXTRAS = 1 << 9;
export const IGNORES_ONE = 1 << 10;
export const ONE_WAY = 1 << 11;
/** Has a row in `Bodies.spins`. */
export const SPINS = 1 << 12;
/** Is in lasting contact and awake, so the contact solver picks its velocity in every tick. */
export const IN_CONTACT = 1 << 13;
/** Is held up by its contacts. Gravity acts on it through the solver, and it moves straight. */
export const SUPPORTED = 1 << 14;
export const ASLEEP = 1 << 15;

// Each of the rest says that the slot is in one `SlotSet`, and outlasts the body.
export const IN_CHANGED = 1 << 16;
export const IN_UNPREDICTED = 1 << 17;
export const IN_DISTURBED = 1 << 18;
export const IN_FORCED = 1 << 19;
export const IN_INTANGIBLE = 1 << 20;
export const IN_DEPENETRATION = 1 << 21;
export const IN_PINNED = 1 << 22;
export const IN_AWAKE = 1 << 23;
export const IN_ROUSED = 1 << 24;
export const MEMBERSHIPS = ~0xffff;
