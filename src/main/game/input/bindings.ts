import type { ActionDefinition, Controls } from 'kollision';

/** One direction of one action, with what triggers it. */
export interface Binding {
  /** The action's name, after a minus sign for an axis's negative direction. Settings store it. */
  readonly id: string;
  readonly action: string;
  readonly sign: 1 | -1;
  readonly label: string;
  /** `KeyboardEvent.code`s, and `Mouse0`, `Mouse1`… */
  readonly codes: readonly string[];
  readonly gamepadButtons: readonly number[];
}

export type NamedAction = ActionDefinition & { readonly name: string };

/** The codes of the bindings that a player has changed, by id. */
export type Overrides = Record<string, string[]>;

/** What the page does itself. These never reach the plugins or a replay. */
export const PAUSE = 'page:pause';
export const OVERLAY = 'page:overlay';
export const LAB = 'page:lab';
export const PAGE_ACTIONS: readonly NamedAction[] = [
  { name: PAUSE, label: 'Pause', keys: ['KeyP'], gamepadButtons: [9] },
  { name: OVERLAY, label: 'Hit objects', keys: ['KeyH'], gamepadButtons: [8] },
  { name: LAB, label: 'Open in the Lab', keys: ['KeyL'] },
];

export function mouseCode(button: number): string {
  return `Mouse${button}`;
}

export function bindingsOf(actions: readonly NamedAction[], overrides: Overrides = {}): Binding[] {
  const bind = (action: string, sign: 1 | -1, label: string, controls: Controls): Binding => {
    const id = sign > 0 ? action : `-${action}`;
    const { keys = [], mouseButtons = [], gamepadButtons = [] } = controls;
    const codes = Object.hasOwn(overrides, id) ? overrides[id] : [...mouseButtons.map(mouseCode), ...keys];
    return { id, action, sign, label, codes, gamepadButtons };
  };
  return actions.flatMap(({ name, label, negative, ...controls }) => [
    bind(name, 1, label, controls),
    ...(negative ? [bind(name, -1, negative.label ?? `${label} (reverse)`, negative)] : []),
  ]);
}

/** The overrides that put `code` in one place of a binding and take it from all others. No code empties the place. */
export function rebind(bindings: readonly Binding[], id: string, place: number, code: string | undefined): Overrides {
  const changes: Overrides = {};
  for (const binding of bindings) {
    const codes = binding.codes.map((other) => (other === code ? undefined : other));
    if (binding.id === id) codes[place] = code;
    const kept = codes.filter((other) => other !== undefined);
    if (kept.join() !== binding.codes.join()) changes[binding.id] = kept;
  }
  return changes;
}
