// The bits of a body's traits in a snapshot.

export const IMMOVABLE = 1 << 0;
export const INTANGIBLE = 1 << 1;
export const DISTURBED = 1 << 2;
export const TURNED = 1 << 3;
export const EXTRAS = 1 << 4;
export const ATTACHED = 1 << 5;
export const ALL = (1 << 6) - 1;
