import type { Vec3 } from '../../../protocol/shapes.js';
import type { Action } from './names.js';

export interface Controls {
  /** Physical keys, as in `KeyboardEvent.code`: `KeyW`, `Space`, `ArrowLeft`. */
  readonly keys?: readonly string[];
  /** As in `MouseEvent.button`. */
  readonly mouseButtons?: readonly number[];
  /** In the standard gamepad layout. */
  readonly gamepadButtons?: readonly number[];
}

/** An action's name for players, and its default bindings. The controls given directly push it towards +1. */
export interface ActionDefinition extends Controls {
  readonly label: string;
  /** For an axis: the controls that push it towards −1. */
  readonly negative?: Controls & { readonly label?: string };
  /** For an axis: a stick's axis in the standard gamepad layout. */
  readonly gamepadAxis?: { readonly index: number; readonly inverted?: boolean };
}

export interface DeclaredAction extends ActionDefinition {
  readonly name: Action;
  readonly plugin: string;
}

export interface ChoiceRecord {
  readonly name: string;
  readonly value: string | number | boolean;
}

/** All that a player does in one step, as plain JSON. A game is a function of its seed, its plugins and these. */
export interface InputRecord {
  /** −1 to 1, quantised to 128ths. An action that is left out is 0. */
  readonly actions?: Readonly<Record<string, number>>;
  /** The point aimed at, in world space, quantised to 64ths. */
  readonly aim?: Vec3;
  readonly choices?: readonly ChoiceRecord[];
}

/** Asked once a step, just before that step's handlers run. The first step is 1. */
export type InputSource = (step: number) => InputRecord;

/** This step's input. */
export interface Input {
  /** 0 to 1 for a button, −1 to 1 for an axis. */
  value(action: Action): number;
  /** Whether its value is above one half. */
  held(action: Action): boolean;
  /** Held now, but not in the step before. */
  pressed(action: Action): boolean;
  /** Held in the step before, but not now. */
  released(action: Action): boolean;
  readonly aim: Vec3 | undefined;
}
