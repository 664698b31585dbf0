/** A map whose keys are unordered pairs of names. */
export class PairMap<T> {
  /** Each pair stands under both of its names. */
  readonly #rows = new Map<string, Map<string, T>>();

  get(a: string, b: string): T | undefined {
    return this.#rows.get(a)?.get(b);
  }

  set(a: string, b: string, value: T): void {
    this.#row(a).set(b, value);
    this.#row(b).set(a, value);
  }

  delete(a: string, b: string): void {
    this.#rows.get(a)?.delete(b);
    this.#rows.get(b)?.delete(a);
  }

  deleteAllWith(name: string): void {
    for (const partner of this.partnersOf(name)) this.delete(name, partner);
  }

  partnersOf(name: string): Iterable<string> {
    return this.#rows.get(name)?.keys() ?? [];
  }

  values(): T[] {
    const values: T[] = [];
    for (const [a, row] of this.#rows) for (const [b, value] of row) if (a <= b) values.push(value);
    return values;
  }

  #row(name: string): Map<string, T> {
    let row = this.#rows.get(name);
    if (!row) this.#rows.set(name, (row = new Map<string, T>()));
    return row;
  }
}
