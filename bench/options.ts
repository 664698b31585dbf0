import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { suggestion } from '../src/scene/text/wording.js';
import { ENGINES, OTHER_CHECKOUT, OURS } from './engines.js';
import { GROWTH_CASES } from './growth/index.js';
import { PARTS } from './measure/compiled.js';
import { WORKLOADS } from './workloads/index.js';

const EXTRAS = ['tunnelling', 'growth', 'memory', 'main-thread', 'size', 'drawing'] as const;
const WORKLOAD_NAMES = WORKLOADS.map(({ name }) => name);
const GROWTH_NAMES = Object.keys(GROWTH_CASES).map((name) => `growth-${name}`);
const ROUNDS = 5;

export const HELP = `Usage: npm run bench -- [OPTION...] [NAME...]

Measures what is named, or everything.
  Workloads: ${WORKLOAD_NAMES.join(', ')}
  Others:    ${EXTRAS.join(', ')}
  One case:  ${GROWTH_NAMES.join(', ')}

  --json          one line for each workload and engine, instead of progress and tables
  --engine A,B    only these of: ${ENGINES.join(', ')}
  --against DIR   compares with the Kollision checked out there, instead of the peers
  --scale X       multiplies the number of bodies, for a quick trial
  --rounds N      how often the engines take turns at each workload (${ROUNDS})
  --profile DIR   leaves a CPU profile of each workload's run there
  --write-docs    measures everything, and rewrites the figures in docs/performance.md and README.md
`;

export interface Options {
  readonly help: boolean;
  readonly json: boolean;
  readonly writeDocs: boolean;
  readonly names: readonly string[];
  readonly engines: readonly string[];
  /** The root of another checkout. */
  readonly against: string | undefined;
  readonly scale: number;
  readonly rounds: number;
  readonly profiles: string | undefined;
}

function chosen(what: string, given: readonly string[], known: readonly string[]): readonly string[] {
  const unknown = given.find((name) => !known.includes(name));
  if (unknown === undefined) return given.length > 0 ? given : known;
  throw new Error(`There is no ${what} "${unknown}"${suggestion(unknown, known) || `; there are ${known.join(', ')}`}`);
}

/** npm runs a script in the project's root, wherever its user stands. */
const fromUser = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);

export function parseOptions(args: string[]): Options {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      help: { type: 'boolean', short: 'h', default: false },
      json: { type: 'boolean', default: false },
      engine: { type: 'string', multiple: true, default: [] },
      against: { type: 'string' },
      scale: { type: 'string', default: '1' },
      rounds: { type: 'string', default: String(ROUNDS) },
      profile: { type: 'string' },
      'write-docs': { type: 'boolean', default: false },
    },
  });
  const { help, json, 'write-docs': writeDocs, profile } = values;
  const scale = Number(values.scale);
  if (!(scale > 0 && scale <= 10)) throw new Error(`--scale must be above 0 and at most 10, but is "${values.scale}".`);
  if (!/^[1-9]\d?$/.test(values.rounds)) throw new Error(`--rounds must be from 1 to 99, but is "${values.rounds}".`);
  if (writeDocs && args.length > 1)
    throw new Error('--write-docs takes its figures from one whole run: give it alone.');
  const engines = values.engine.flatMap((list) => list.split(','));
  const against = values.against === undefined ? undefined : fromUser(values.against);
  if (against && !existsSync(join(against, PARTS.engine))) {
    throw new Error(`--against must name a checkout of Kollision, but there is no ${join(against, PARTS.engine)}.`);
  }
  return {
    help,
    json,
    writeDocs,
    names: json
      ? chosen('workload', positionals, WORKLOAD_NAMES)
      : chosen('measurement', positionals, [...WORKLOAD_NAMES, ...EXTRAS, ...GROWTH_NAMES]),
    engines: against
      ? [...chosen('engine', [...new Set([OURS, ...engines])], ENGINES), OTHER_CHECKOUT]
      : chosen('engine', engines, ENGINES),
    against,
    scale,
    rounds: Number(values.rounds),
    profiles: profile && fromUser(profile),
  };
}
