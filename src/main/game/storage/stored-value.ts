import type * as z from 'zod';

/** The part of `localStorage` that is used. */
export type KeyValueStore = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

export interface StoredFormat<T> {
  readonly key: string;
  /** For messages: "Your saved high scores…". */
  readonly label: string;
  readonly version: number;
  readonly schema: z.ZodType<T>;
  readonly empty: T;
}

export interface Keeper {
  /** A function, because merely reading `window.localStorage` throws when storage is blocked. */
  readonly store: () => KeyValueStore;
  readonly warn: (message: string) => void;
}

/** One versioned value in the browser's storage. It never throws, and never destroys what it cannot read. */
export class StoredValue<T extends object> {
  private current: T;
  /** Changes that storage has refused so far. They are applied to whatever it holds when it next accepts a write. */
  private unsaved: ((value: T) => T)[] = [];
  private readonly warnings = new Set<string>();

  constructor(
    private readonly format: StoredFormat<T>,
    private readonly keeper: Keeper,
  ) {
    this.current = this.load() ?? format.empty;
  }

  get value(): T {
    return this.current;
  }

  /** Takes in what other tabs have written. */
  refresh(): void {
    const stored = this.load();
    if (stored) this.current = this.unsaved.reduce((value, apply) => apply(value), stored);
  }

  /** Reads again before it writes, so that two tabs do not undo each other's changes. */
  update(change: (value: T) => T): void {
    this.unsaved.push(change);
    const stored = this.load();
    this.current = stored ? this.unsaved.reduce((value, apply) => apply(value), stored) : change(this.current);
    if (!stored) return;
    try {
      this.keeper.store().setItem(this.format.key, JSON.stringify({ version: this.format.version, ...this.current }));
      this.unsaved = [];
    } catch {
      this.warnUnsaved();
    }
  }

  /** Undefined means that the key must not be written to. */
  private load(): T | undefined {
    try {
      const store = this.keeper.store();
      const text = store.getItem(this.format.key);
      if (text === null) return this.format.empty;
      const read = this.parse(text);
      if (typeof read !== 'string') return read;
      const key = this.setAside(store, text);
      this.warn(`Your saved ${this.format.label} ${read}. They were set aside in this browser’s storage as “${key}”.`);
      return this.format.empty;
    } catch {
      this.warnUnsaved();
      return undefined;
    }
  }

  /** The value, or what is wrong with it. */
  private parse(text: string): T | string {
    let data: unknown;
    try {
      data = JSON.parse(text);
    } catch {
      return 'are damaged';
    }
    const version = (data as { version?: unknown } | null)?.version;
    if (typeof version === 'number' && version > this.format.version) return 'come from a newer release';
    const result = this.format.schema.safeParse(data);
    return version === this.format.version && result.success ? result.data : 'are damaged';
  }

  /** The original goes only once its copy is safe. */
  private setAside(store: KeyValueStore, text: string): string {
    for (let n = 1; ; n++) {
      const key = `${this.format.key}.set-aside.${n}`;
      if ((store.getItem(key) ?? text) !== text) continue;
      store.setItem(key, text);
      store.removeItem(this.format.key);
      return key;
    }
  }

  private warnUnsaved(): void {
    this.warn('This browser’s storage is blocked or full, so scores and settings last only until you close the page.');
  }

  private warn(message: string): void {
    if (this.warnings.has(message)) return;
    this.warnings.add(message);
    this.keeper.warn(message);
  }
}
