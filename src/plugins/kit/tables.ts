import type { Game, Random, Tables } from 'kollision';

/** The key of a random row, by the rows' weights. Undefined if none has any. */
export function pickWeighted<Row>(
  random: Random,
  rows: readonly (readonly [string, Row])[],
  weightOf: (row: Row) => number,
): string | undefined {
  const candidates = rows.filter(([, row]) => weightOf(row) > 0);
  let left = random.next() * candidates.reduce((sum, [, row]) => sum + weightOf(row), 0);
  return (candidates.find(([, row]) => (left -= weightOf(row)) < 0) ?? candidates.at(-1))?.[0];
}

/** Throws if the table has no such row, and names the rows that it has. */
export function rowOf<N extends keyof Tables>(game: Game, name: N, key: string): Tables[N] {
  const table = game.table(name);
  const row = table.get(key);
  if (row === undefined)
    throw new RangeError(`the table "${name}" has no row "${key}", only: ${table.keys().join(', ')}`);
  return row;
}
