import { distance } from 'fastest-levenshtein';
import type { PlayMode } from 'kollision/plugins';
import { MODES } from './modes.js';

const RENDERERS = ['auto', 'webgl', 'canvas'] as const;
const KEYS = ['mode', 'demo', 'seed', 'plugins', 'renderer'];
const YES = ['', 'true', '1', 'yes', 'on'];
const NO = ['false', '0', 'no', 'off'];

/** What the page's address asks for. */
export interface Address {
  readonly mode: PlayMode;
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

  const flag = (key: string, given: string | null): boolean => {
    const word = given?.trim().toLowerCase() ?? 'false';
    if (!YES.includes(word) && !NO.includes(word)) ignore(key, word, 'true or false');
    return YES.includes(word);
  };

  // Other sites add keys of their own to links, so only what looks like one of ours is worth a word.
  for (const [key, given] of parameters) {
    const meant = KEYS.find((known) => distance(key.trim().toLowerCase(), known) <= (known.length > 4 ? 2 : 1));
    if (meant && !KEYS.includes(key)) ignore(key, given, `“${meant}” as its name`);
  }
  const asked = parameters.getAll('plugins').flatMap((list) => list.split(',').filter((name) => name.trim()));
  const plugins = asked.map((name) => oneOf('plugins', name, knownPlugins));
  return {
    mode: oneOf('mode', parameters.get('mode'), MODES) ?? 'arena',
    demo: flag('demo', parameters.get('demo')),
    seed: wholeNumber('seed', parameters.get('seed')),
    plugins: knownPlugins.filter((name) => plugins.includes(name)),
    renderer: oneOf('renderer', parameters.get('renderer'), RENDERERS) ?? 'auto',
    complaints,
  };
}
