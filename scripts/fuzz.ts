// npm run fuzz -- [PATH...] [--seed N] [--factor N] [--name TEXT]: the fuzz specs, for longer and from a new seed.
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { command } from './lib/command.js';
import { runJasmine } from './lib/run-jasmine.js';
import { specFiles } from './lib/spec-files.js';

const LARGEST = 2 ** 31 - 1;
const A_DAY_MS = 24 * 60 * 60 * 1000;

function wholeNumber(flag: string, text: string, least: number): string {
  if (/^-?\d+$/.test(text) && Number(text) >= least && Number(text) <= LARGEST) return text;
  throw new Error(`--${flag} must be a whole number from ${least} to ${LARGEST}, but is "${text}".`);
}

await command(() => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      seed: { type: 'string', default: String(randomInt(LARGEST)) },
      factor: { type: 'string', default: '100' },
      name: { type: 'string' },
    },
  });
  process.env.FUZZ_SEED = wholeNumber('seed', values.seed, -LARGEST);
  process.env.FUZZ_FACTOR = wholeNumber('factor', values.factor, 1);
  console.log(`To repeat this run: npm run fuzz -- --seed=${values.seed} --factor=${values.factor}`);
  return runJasmine({ files: specFiles('fuzz', positionals), name: values.name, timeoutMs: A_DAY_MS });
});
