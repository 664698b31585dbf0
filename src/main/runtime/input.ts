import { clamp } from '../../math/index.js';
import { checkList, checkObject, checkVector } from '../../protocol/checks.js';
import type { Vec3 } from '../../protocol/shapes.js';
import type { Action, ChoiceRecord, Input, InputRecord } from './api/index.js';
import { checkFinite, checkName } from './checks.js';

const ACTION_STEPS = 128;
const AIM_STEPS = 64;
const HELD_ABOVE = 0.5;

/** Adding zero turns −0, which JSON cannot keep, into 0. */
function rounded(value: number, steps: number): number {
  return Math.round(value * steps) / steps + 0;
}

export function checkedChoice(label: string, choice: ChoiceRecord): ChoiceRecord {
  checkObject(label, choice);
  const { name, value } = choice;
  checkName(`${label}.name`, name);
  if (typeof value === 'string' || typeof value === 'boolean') return { name, value };
  checkFinite(`${label}.value`, value);
  return { name, value: value + 0 };
}

/** The record as plugins see it: rounded, sorted, without zeros. It survives JSON, and quantising again, unchanged. */
export function quantizeInput(input: InputRecord): InputRecord {
  checkObject('input', input);
  const { actions = {}, aim, choices = [] } = input;
  checkObject('input.actions', actions);
  checkList('input.choices', choices);
  const record: { -readonly [Key in keyof InputRecord]: InputRecord[Key] } = {};

  const active: [string, number][] = [];
  for (const name of Object.keys(actions).sort()) {
    checkFinite(`input.actions.${name}`, actions[name]);
    const value = rounded(clamp(actions[name], -1, 1), ACTION_STEPS);
    if (value !== 0) active.push([name, value]);
  }
  if (active.length > 0) record.actions = Object.fromEntries(active);
  if (aim !== undefined) {
    checkVector('input.aim', aim);
    record.aim = { x: rounded(aim.x, AIM_STEPS), y: rounded(aim.y, AIM_STEPS), z: rounded(aim.z, AIM_STEPS) };
  }
  if (choices.length > 0) record.choices = choices.map((choice, at) => checkedChoice(`input.choices[${at}]`, choice));
  return record;
}

function valueIn({ actions }: InputRecord, action: string): number {
  return actions !== undefined && Object.hasOwn(actions, action) ? actions[action] : 0;
}

/** This step's record and the one before it. */
export class InputState implements Input {
  #now: InputRecord = {};
  #before: InputRecord = {};

  advance(record: InputRecord): void {
    this.#before = this.#now;
    this.#now = record;
  }

  get aim(): Vec3 | undefined {
    return this.#now.aim;
  }

  value(action: Action): number {
    return valueIn(this.#now, action);
  }

  held(action: Action): boolean {
    return this.value(action) > HELD_ABOVE;
  }

  pressed(action: Action): boolean {
    return this.held(action) && valueIn(this.#before, action) <= HELD_ABOVE;
  }

  released(action: Action): boolean {
    return !this.held(action) && valueIn(this.#before, action) > HELD_ABOVE;
  }
}
