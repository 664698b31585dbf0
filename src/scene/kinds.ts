// A scene may use any text as a kind, and any number of them. A world keeps "bounds" for its walls, and has a limit.
import { LIMITS } from '../protocol/limits.js';
import { BOUNDS_KIND, type PairRule } from '../protocol/settings.js';
import { DEFAULT_KIND, type Scene, type SceneRule } from './scene.js';
import { FileError } from './text/file-error.js';
import { amount } from './text/wording.js';

export interface KindMap {
  /** The world's kind for each kind that a body has. It is the same text wherever that is possible. */
  readonly names: ReadonlyMap<string, string>;
  readonly rules: readonly PairRule[];
}

const ROOM = LIMITS.kinds - 1;

/** Gives each kind the first kind that every rule treats just like it. */
function mergeAlike(kinds: ReadonlySet<string>, rules: readonly SceneRule[]): Map<string, string> {
  const treatments = new Map([...kinds].map((kind): [string, string[]] => [kind, []]));
  for (const { between, response, remove = [], hold = [], minSpeed = 0, restitution, friction } of rules) {
    const fate = (kind: string | null): boolean[] => [remove, hold].map((list) => kind !== null && list.includes(kind));
    for (const self of new Set(between)) {
      const other = between[0] === self ? between[1] : between[0];
      if (self !== null)
        treatments
          .get(self)
          ?.push(JSON.stringify([other, response, minSpeed, restitution, friction, fate(self), fate(other)]));
    }
  }
  const firstWith = new Map<string, string>();
  const merged = new Map<string, string>();
  for (const [kind, treatment] of treatments) {
    const key = treatment.sort().join();
    merged.set(kind, firstWith.get(key) ?? kind);
    if (!firstWith.has(key)) firstWith.set(key, kind);
  }
  if (firstWith.size <= ROOM) return merged;
  throw new FileError(`the rules tell ${amount(firstWith.size)} kinds apart, but the limit is ${amount(ROOM)} kinds`);
}

export function mapKinds({ bodies, rules = [] }: Scene): KindMap {
  const kinds = new Set(bodies.map(({ kind = DEFAULT_KIND }) => kind));
  const among = (set: ReadonlySet<string>): SceneRule[] =>
    rules.filter(({ between }) => between.every((kind) => kind === null || set.has(kind)));
  const merged = kinds.size > ROOM ? mergeAlike(kinds, among(kinds)) : undefined;
  let spareName = `${BOUNDS_KIND}'`;
  while (kinds.has(spareName)) spareName += "'";
  const rename = (kind: string): string => (kind === BOUNDS_KIND ? spareName : kind);
  return {
    names: new Map([...kinds].map((kind) => [kind, rename(merged?.get(kind) ?? kind)])),
    rules: among(merged ? new Set(merged.values()) : kinds).map(({ between: [a, b], remove, hold, ...rest }) => ({
      ...rest,
      between: [rename(a), b === null ? BOUNDS_KIND : rename(b)],
      ...(remove && { remove: remove.map(rename) }),
      ...(hold && { hold: hold.map(rename) }),
    })),
  };
}
