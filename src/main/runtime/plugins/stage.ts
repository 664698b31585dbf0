import { Subject } from 'rxjs';
import { checkList } from '../../../protocol/checks.js';
import type { Body, Effect, HudEntry, Marker, Sound, SoundEvent, Undo } from '../api/index.js';
import { checkFields, checkName } from '../checks.js';
import type { Scope } from './scope.js';

/** Entries by `plugin/key`, which stay until they are taken away or their plugin is. */
class Board<T extends object> {
  readonly entries = new Map<string, T>();
  readonly #undos = new Map<string, Undo>();

  set(scope: Scope, key: string, entry: T | undefined): void {
    checkName('key', key);
    const path = `${scope.name}/${key}`;
    if (!scope.open) return;
    if (entry === undefined) return this.#undos.get(path)?.();
    checkFields('entry', entry);
    this.entries.set(path, entry);
    if (this.#undos.has(path)) return;
    const undo = (): void => {
      this.entries.delete(path);
      this.#undos.delete(path);
    };
    this.#undos.set(path, scope.own(undo));
  }
}

/** All that plugins want seen and heard, as data for the page to present. */
export class Stage {
  readonly hud = new Board<HudEntry>();
  readonly markers = new Board<Marker>();
  readonly effects = new Subject<Effect>();
  readonly sounds = new Subject<SoundEvent>();
  /** Each plugin's wish for the camera. The latest counts. */
  readonly #wishes = new Map<Scope, { readonly body: Body; readonly undo: Undo }>();

  get followed(): Body | undefined {
    return [...this.#wishes.values()].at(-1)?.body;
  }

  follow(scope: Scope, body: Body | undefined): void {
    this.#wishes.get(scope)?.undo();
    if (body && scope.open) this.#wishes.set(scope, { body, undo: scope.own(() => this.#wishes.delete(scope)) });
  }

  show(scope: Scope, effect: Effect): void {
    checkFields('effect', effect);
    if (scope.open) this.effects.next(effect);
  }

  play(scope: Scope, sound: Sound, options: Omit<SoundEvent, 'sound'>): void {
    checkList('sound', sound);
    for (const tone of sound) checkFields('tone', tone);
    checkFields('options', options);
    if (scope.open) this.sounds.next({ ...options, sound });
  }
}
