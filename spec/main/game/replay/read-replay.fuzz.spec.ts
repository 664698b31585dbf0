import fc from 'fast-check';
import { readReplay } from '../../../../src/main/game/replay/read-replay.js';
import { writeReplay, type Replay } from '../../../../src/main/game/replay/replay.js';
import { FileError } from '../../../../src/scene/index.js';
import { decodeText } from '../../../../src/scene/text/decode.js';
import { readBytes } from '../../../support/files.js';
import { fuzzParameters } from '../../../support/fuzz.js';
import { watch } from './games.js';

/** Undefined for a clear refusal. Any other error fails the spec. */
function tryReading(content: string | Uint8Array) {
  try {
    return readReplay(typeof content === 'string' ? content : decodeText(content));
  } catch (error) {
    if (!(error instanceof FileError) || error.message.length < 10) throw error;
    return undefined;
  }
}

/** Every object or list inside a value, with each of its keys. */
function places(value: unknown): [Record<string, unknown>, string][] {
  if (typeof value !== 'object' || value === null) return [];
  const holder = value as Record<string, unknown>;
  return Object.keys(holder).flatMap((key): ReturnType<typeof places> => [[holder, key], ...places(holder[key])]);
}

describe('the replay reader, fuzzed', () => {
  let bytes: Uint8Array;
  let original: Replay;
  const sameOrRefused = (content: string | Uint8Array) => expect([original, undefined]).toContain(tryReading(content));
  beforeAll(async () => {
    bytes = await readBytes('spec/samples/replay-v1.json');
    original = readReplay(decodeText(bytes));
  });

  it('refuses a file with damaged bytes, unless it still means the same', () => {
    const splices = fc.array(fc.tuple(fc.nat(), fc.nat(4), fc.uint8Array({ maxLength: 2 })), {
      minLength: 1,
      maxLength: 3,
    });
    const property = fc.property(splices, (edits) => {
      const damaged = [...bytes];
      for (const [at, count, inserted] of edits) damaged.splice(at % damaged.length, count, ...inserted);
      sameOrRefused(Uint8Array.from(damaged));
    });
    fc.assert(property, fuzzParameters(500));
  });

  it('refuses a file with any value in any place, unless it still means the same', () => {
    const property = fc.property(fc.nat(), fc.option(fc.jsonValue(), { nil: undefined }), (at, value) => {
      const json = JSON.parse(new TextDecoder().decode(bytes));
      const all = places(json);
      const [holder, key] = all[at % all.length];
      holder[key] = value;
      sameOrRefused(JSON.stringify(json));
    });
    fc.assert(property, fuzzParameters(500));
  });

  it('passes only input that the game can play to an end, even with a right checksum', () => {
    const name = fc.constantFrom(
      'fire',
      'moveX',
      'yaw',
      'pitch',
      'weapon3',
      'buy',
      'weapon',
      'leaveShop',
      '__proto__',
      'x',
    );
    const number = fc.double({ noNaN: true, noDefaultInfinity: true });
    const change = fc.record(
      {
        actions: fc.dictionary(name, fc.double({ min: -1, max: 1, noNaN: true }), { maxKeys: 3 }),
        aim: fc.tuple(number, number, number),
        choices: fc.array(fc.record({ name, value: fc.oneof(name, number, fc.boolean()) }), { maxLength: 2 }),
      },
      { requiredKeys: [] },
    );
    const property = fc.property(
      fc.constantFrom('arena', 'deep'),
      fc.maxSafeInteger(),
      fc.array(change, { maxLength: 5 }),
      (mode, seed, changes) => {
        const input = changes.map((changed, at) => ({ step: at + 1, ...changed }));
        const replay = tryReading(writeReplay({ ...original, mode, seed, plugins: [], steps: 8, hashes: [], input }));
        if (replay) expect(watch(replay).step).toBe(8);
      },
    );
    fc.assert(property, fuzzParameters(100));
  });
});
