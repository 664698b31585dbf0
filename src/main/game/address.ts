import type { GameMode } from 'kollision/plugins';
import { MODES } from './modes.js';

const RENDERERS = ['auto', 'webgl', 'canvas'] as const;

/** What the page's address asks for. */
export interface Address {
  readonly mode: GameMode;
  readonly demo: boolean;
  readonly seed: number | undefined;
  readonly plugins: readonly string[];
  readonly renderer: (typeof RENDERERS)[number];
  /** A sentence for each part that was ignored. */
  readonly complaints: readonly string[];
}

export function readAddress(search: string, knownPlugins: readonly string[]): Address {
  const parameters = new URLSearchParams(search);
  const complaints: string[] = [];
  const ignore = (key: string, given: string, expected: string): undefined => {
    complaints.push(`Ignored “${key}=${given.slice(0, 60)}” in the address: give ${expected}.`);
  };
  const oneOf = <T extends string>(key: string, given: string | null, choices: readonly T[]): T | undefined => {
    if (given === null) return undefined;
    return choices.find((choice) => choice === given.trim().toLowerCase()) ?? ignore(key, given, choices.join(' or '));
  };
  const wholeNumber = (key: string, given: string | null): number | undefined => {
    if (given === null) return undefined;
    return /^\s*-?\d{1,15}\s*$/.test(given)
      ? Number(given) + 0
      : ignore(key, given, 'a whole number of up to 15 digits');
  };

  const asked = parameters.getAll('plugins').flatMap((list) => list.split(',').filter((name) => name.trim()));
  const plugins = asked.map((name) => oneOf('plugins', name, knownPlugins));
  return {
    mode: oneOf('mode', parameters.get('mode'), MODES) ?? 'arena',
    demo: parameters.has('demo'),
    seed: wholeNumber('seed', parameters.get('seed')),
    plugins: knownPlugins.filter((name) => plugins.includes(name)),
    renderer: oneOf('renderer', parameters.get('renderer'), RENDERERS) ?? 'auto',
    complaints,
  };
}
