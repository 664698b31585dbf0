import { LIMITS } from '../protocol/limits.js';
import { BOUNDS_KIND } from '../protocol/settings.js';

/** Numbers the kinds of a world, since only numbers go into packets. An index, once given, stays. */
export class KindTable {
  readonly names: string[] = [];
  private readonly indices = new Map<string, number>();

  constructor(names: readonly string[] = [BOUNDS_KIND]) {
    for (const name of names) this.indexOf(name);
  }

  indexOf(name: string): number {
    const known = this.indices.get(name);
    if (known !== undefined) return known;
    if (this.names.length === LIMITS.kinds) {
      throw new RangeError(`kind "${name}" is one too many: a world has at most ${LIMITS.kinds} kinds`);
    }
    this.indices.set(name, this.names.length);
    return this.names.push(name) - 1;
  }
}
