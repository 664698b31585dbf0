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
export const MUTE = 'page:mute';
export const PAGE_ACTIONS: readonly NamedAction[] = [
  { name: PAUSE, label: 'Pause', keys: ['KeyP'], gamepadButtons: [9] },
  { name: MUTE, label: 'Mute', keys: ['KeyM'] },
  { name: OVERLAY, label: 'Hit objects', keys: ['KeyH'], gamepadButtons: [8] },
  { name: LAB, label: 'Open in the Lab', keys: ['KeyL'] },
];

export function mouseCode(button: number): string {
  return `Mouse${button}`;
}

export function bindingsOf(actions: readonly NamedAction[], overrides: Overrides = {}): Binding[] {
  // A default that came with a later release must not take a key that the player has given to something else.
  const chosen = Object.values(overrides).flat();
  const bind = (action: string, sign: 1 | -1, label: string, controls: Controls): Binding => {
    const id = sign > 0 ? action : `-${action}`;
    const { keys = [], mouseButtons = [], gamepadButtons = [] } = controls;
    const defaults = [...mouseButtons.map(mouseCode), ...keys].filter((code) => !chosen.includes(code));
    const codes = Object.hasOwn(overrides, id) ? overrides[id] : defaults;
    return { id, action, sign, label, codes, gamepadButtons };
  };
  return actions.flatMap(({ name, label, negative, ...controls }) => [
    bind(name, 1, label, controls),
    ...(negative ? [bind(name, -1, negative.label ?? `${label} (reverse)`, negative)] : []),
  ]);
}

/**
 * The overrides that put `code` in one place of a binding and take it from all others. No code empties the place.
 * A binding that loses its only code gets the one that was in that place, if there was one.
 */
export function rebind(bindings: readonly Binding[], id: string, place: number, code: string | undefined): Overrides {
  const displaced = bindings.find((binding) => binding.id === id)?.codes.at(place);
  const changes: Overrides = {};
  for (const binding of bindings) {
    const inReturn = binding.codes.length === 1 && displaced !== code ? displaced : undefined;
    const codes = binding.codes.map((other) => (other === code ? inReturn : other));
    if (binding.id === id) codes[place] = code;
    const kept = codes.filter((other) => other !== undefined);
    if (kept.join() !== binding.codes.join()) changes[binding.id] = kept;
  }
  return changes;
}
