import { openProfile } from '../../../../src/main/game/storage/profile.js';

/** Stands in for `localStorage`, which Node lacks. spec/e2e/game-storage.e2e.ts fills and blocks the real one. */
export class MemoryStore {
  full = false;
  readonly warnings: string[] = [];

  constructor(readonly items: Record<string, string> = {}) {}

  getItem(key: string) {
    return this.items[key] ?? null;
  }

  setItem(key: string, value: string) {
    if (this.full) throw new DOMException('full', 'QuotaExceededError');
    this.items[key] = value;
  }

  removeItem(key: string) {
    Reflect.deleteProperty(this.items, key);
  }

  /** What a newly loaded page sees. */
  open() {
    return openProfile({ store: () => this, warn: (message) => this.warnings.push(message) });
  }
}
