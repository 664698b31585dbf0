import type { PlayMode } from 'kollision/plugins';
import { bindingsOf, mouseCode, PAGE_ACTIONS, rebind } from '../input/bindings.js';
import type { Binding, NamedAction, Overrides } from '../input/bindings.js';
import type { KeyNames } from '../input/key-names.js';
import { MODE_NAMES, MODES } from '../modes.js';
import type { Settings } from '../storage/settings.js';
import type { StoredValue } from '../storage/stored-value.js';
import { byId, element } from './dom.js';

const PLACES = 2;
const HELP = 'Choose a box, then press a key or a mouse button. Keys count by their place on the keyboard.';
/** The menus need these. */
const RESERVED = ['Tab', 'Enter', 'NumpadEnter'];

/** The keys of one mode at a time, plugins' actions included. */
export class BindingsEditor {
  private actions: readonly NamedAction[] = [];
  private waiting: AbortController | undefined;
  private readonly mode = byId<HTMLSelectElement>('bindings-mode');
  private readonly list = byId('bindings');

  constructor(
    private readonly settings: StoredValue<Settings>,
    private readonly names: KeyNames,
    private readonly actionsOf: (mode: PlayMode) => readonly NamedAction[],
  ) {
    this.mode.append(...MODES.map((mode) => element('option', { value: mode }, MODE_NAMES[mode])));
    this.mode.addEventListener('input', () => this.fill(this.mode.value as PlayMode));
    byId('reset-bindings').addEventListener('click', () => {
      this.store(() => ({}));
      this.draw('The keys are back to their defaults.');
    });
  }

  fill(mode: PlayMode): void {
    this.mode.value = mode;
    this.actions = [...this.actionsOf(mode), ...PAGE_ACTIONS];
    this.draw(HELP);
  }

  private get bindings(): Binding[] {
    return bindingsOf(this.actions, this.settings.value.bindings[this.mode.value]);
  }

  private draw(help: string): void {
    this.waiting?.abort();
    const buttons = (): HTMLElement[] => [...this.list.querySelectorAll('button')];
    const focused = buttons().findIndex((button) => button === document.activeElement);
    byId('bindings-help').textContent = help;
    this.list.replaceChildren(
      ...this.bindings.map((binding) => {
        const boxes = Array.from({ length: Math.max(PLACES, binding.codes.length) }, (_, at) => this.box(binding, at));
        return element('div', { 'data-binding': binding.id }, element('span', {}, binding.label), ...boxes);
      }),
    );
    buttons()[focused]?.focus();
  }

  private box(binding: Binding, place: number): HTMLElement {
    const code = binding.codes.at(place);
    const name = code && this.names.of(code);
    const box = element(
      'button',
      { type: 'button', 'aria-label': `${binding.label}: ${name ?? 'no key'}` },
      name ?? '–',
    );
    box.addEventListener('click', () => this.waiting?.signal.aborted !== false && this.wait(box, binding, place));
    return box;
  }

  private wait(box: HTMLElement, binding: Binding, place: number): void {
    const { signal } = (this.waiting = new AbortController());
    box.textContent = 'Press…';
    box.setAttribute('aria-pressed', 'true');
    box.focus();
    byId('bindings-help').textContent =
      `Press a key for “${binding.label}”, or a mouse button on its box. Backspace clears it, Esc keeps it.`;
    const onKey = (event: KeyboardEvent): void => {
      event.preventDefault();
      event.stopPropagation();
      if (event.repeat || !event.code) return;
      if (!event.shiftKey && !event.altKey) this.names.learn(event.code, event.key);
      if (event.code === 'Escape') this.draw(HELP);
      else if (RESERVED.includes(event.code)) this.draw(`${event.key} works the menus, so choose another key.`);
      else this.assign(binding, place, event.code === 'Backspace' ? undefined : event.code);
    };
    const onMouse = (event: MouseEvent): void => {
      event.preventDefault();
      // The second half of a double click on the box is no choice.
      if (event.button !== 0 || event.detail < 2) this.assign(binding, place, mouseCode(event.button));
    };
    box.addEventListener('keydown', onKey, { signal });
    box.addEventListener('mouseup', onMouse, { signal });
    box.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
    // Drawing now would take away the box that a click is on its way to.
    box.addEventListener(
      'blur',
      () => {
        this.waiting?.abort();
        box.replaceWith(this.box(binding, place));
        byId('bindings-help').textContent = HELP;
      },
      { signal },
    );
  }

  private assign({ id, label }: Binding, place: number, code: string | undefined): void {
    const { bindings } = this;
    const changes = rebind(bindings, id, place, code);
    const stranded = bindings.find((binding) => Object.hasOwn(changes, binding.id) && changes[binding.id].length === 0);
    if (stranded) return this.draw(`That would leave “${stranded.label}” without a key. Give it another one first.`);
    const loser = bindings.find((other) => other.id !== id && Object.hasOwn(changes, other.id));
    this.store((overrides) => ({ ...overrides, ...changes }));
    if (!code || !loser) return this.draw(HELP);
    const left = changes[loser.id].map((other) => this.names.of(other)).join(' and ');
    this.draw(`${this.names.of(code)} is now for “${label}”, and no longer for “${loser.label}”, which has ${left}.`);
  }

  private store(change: (overrides: Overrides | undefined) => Overrides): void {
    const mode = this.mode.value;
    this.settings.update((settings) => ({
      ...settings,
      bindings: { ...settings.bindings, [mode]: change(settings.bindings[mode]) },
    }));
  }
}
