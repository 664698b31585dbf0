import {
  ASLEEP,
  ATTACHED,
  HAS_EXTRAS,
  IMMOVABLE,
  IN_CONTACT,
  IN_DISTURBED,
  IN_ROUSED,
  INTANGIBLE,
  SPINS,
  SUPPORTED,
  TURNED,
} from '../../bodies/flags.js';

/** The flags that a snapshot keeps of a body, in the order of their bits in its traits. Version 1 has the first six. */
export const TRAITS = [
  IMMOVABLE,
  INTANGIBLE,
  IN_DISTURBED,
  TURNED,
  HAS_EXTRAS,
  ATTACHED,
  SPINS,
  IN_CONTACT,
  SUPPORTED,
  ASLEEP,
  IN_ROUSED,
] as const;

export function traitsOf(flags: number): number {
  return TRAITS.reduce((traits, flag, bit) => ((flags & flag) === 0 ? traits : traits | (1 << bit)), 0);
}

export function flagsOf(traits: number): number {
  return TRAITS.reduce((flags, flag, bit) => ((traits & (1 << bit)) === 0 ? flags : flags | flag), 0);
}
