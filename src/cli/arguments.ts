import { parseArgs } from 'node:util';
import { MODES, type Mode } from '../protocol/settings.js';
import type { SceneOverrides } from '../scene/read.js';
import { quoted, suggestion } from '../scene/text/wording.js';

export const HELP = `Usage: kollision simulate [--step-rate N] [--mode M] FILE...

Runs scene files and prints one line of JSON for each: its events and surviving
bodies, or an error. A FILE of - is standard input.

Options:
  --step-rate N   steps a second, instead of the file's stepRate
  --mode M        ${MODES.join(', ')}; instead of the file's mode
  -h, --help      show this text
  -v, --version   show the version

Exit status: 0 if every file ran, 1 if any did not, 2 for a mistake in the command.
`;

export class UsageError extends Error {}

export type Command =
  | { readonly name: 'help' | 'version' }
  | { readonly name: 'simulate'; readonly files: readonly string[]; readonly overrides: SceneOverrides };

const GRAMMAR = {
  allowPositionals: true,
  options: {
    'step-rate': { type: 'string' },
    mode: { type: 'string' },
    help: { type: 'boolean', short: 'h' },
    version: { type: 'boolean', short: 'v' },
  },
} as const;

function stepRateFrom(value: string): number {
  const rate = /^[\d.e+-]+$/i.test(value) ? Number(value) : NaN;
  if (rate > 0 && rate < Infinity) return rate;
  throw new UsageError(`--step-rate needs a number above 0, got ${quoted(value)}`);
}

function modeFrom(value: string): Mode {
  const mode = MODES.find((known) => known === value.toLowerCase());
  if (mode) return mode;
  throw new UsageError(`--mode needs one of ${MODES.join(', ')}, got ${quoted(value)}${suggestion(value, MODES)}`);
}

function parseStrictly(args: string[]): ReturnType<typeof parseArgs<typeof GRAMMAR>> {
  try {
    return parseArgs({ ...GRAMMAR, args });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

export function parseCommand(args: string[]): Command {
  // Whoever asks for help gets it, whatever else is wrong.
  const asked = parseArgs({ ...GRAMMAR, args, strict: false });
  if (asked.values.help || asked.positionals[0] === 'help') return { name: 'help' };
  const { values, positionals } = parseStrictly(args);
  const [name, ...files] = positionals;
  if (values.version) return { name: 'version' };
  if (name === undefined) throw new UsageError('give a command, as in: kollision simulate scene.json');
  if (name !== 'simulate') {
    throw new UsageError(`unknown command ${quoted(name)}${suggestion(name, ['simulate']) || '; try "simulate"'}`);
  }
  const { 'step-rate': stepRate, mode } = values;
  const overrides = {
    stepRate: stepRate === undefined ? undefined : stepRateFrom(stepRate),
    mode: mode === undefined ? undefined : modeFrom(mode),
  };
  if (files.length === 0) throw new UsageError('simulate needs at least one scene file');
  return { name, files, overrides };
}
