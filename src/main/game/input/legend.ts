import { LAB, OVERLAY, type Binding, type NamedAction } from './bindings.js';
import type { Device } from './controls.js';
import { padButtonName, type KeyNames } from './key-names.js';

export interface LegendRow {
  readonly controls: readonly string[];
  readonly label: string;
}

interface Scheme {
  readonly device: Device;
  readonly actions: readonly NamedAction[];
  readonly bindings: readonly Binding[];
  readonly names: Pick<KeyNames, 'of'>;
}

/** Bindings that share a row. `also` names what works without a binding. */
interface Group {
  readonly label: string;
  readonly ids: readonly string[];
  readonly also?: Partial<Record<Device, string>>;
}

const WEAPONS: readonly Group[] = [
  { label: 'Fire', ids: ['fire'] },
  { label: 'Weapons', ids: ['weapon1', 'weapon2', 'weapon3', 'weapon4', 'weapon5'] },
  { label: 'Grenade', ids: ['weapon6'] },
  { label: 'Switch weapon', ids: ['previousWeapon', 'nextWeapon'], also: { keyboard: 'Wheel' } },
];
const IN_PLANE: readonly Group[] = [
  { label: 'Move', ids: ['moveY', '-moveX', '-moveY', 'moveX'] },
  { label: 'Aim', ids: [], also: { keyboard: 'Mouse', gamepad: 'Right stick' } },
  { label: 'Fly without a mouse', ids: ['thrust', 'yaw', '-thrust', '-yaw'] },
];
const IN_SPACE: readonly Group[] = [
  { label: 'Steer', ids: ['pitch', 'yaw', '-pitch', '-yaw'], also: { keyboard: 'Mouse' } },
  { label: 'Thrust, brake', ids: ['moveY', '-moveY'] },
  { label: 'Slide', ids: ['-moveX', 'moveX'] },
  { label: 'Roll', ids: ['-roll', 'roll'] },
];

export function thumbLabels(planar: boolean): [left: string, right: string] {
  return planar ? ['Move', 'Aim and fire'] : ['Steer', 'Fire, thrust, brake'];
}

/** The actions that get a button of their own on a touch screen: plugins' own. */
export function touchActions(actions: readonly NamedAction[]): NamedAction[] {
  const covered = [...IN_PLANE, ...IN_SPACE, ...WEAPONS].flatMap(({ ids }) => ids);
  return actions.filter(({ name }) => !covered.includes(name));
}

/** What to press, on the device in use. */
export function legend({ device, actions, bindings, names }: Scheme, planar: boolean): LegendRow[] {
  if (device === 'touch') {
    const [left, right] = thumbLabels(planar);
    return [
      { controls: ['Left thumb'], label: left },
      { controls: ['Right thumb'], label: right },
      { controls: ['Tap a tile'], label: 'Weapons' },
    ];
  }
  const controlsOf = ({ action, codes, gamepadButtons }: Binding): string[] => {
    if (device === 'keyboard') return codes.map((code) => names.of(code));
    const axis = actions.find(({ name }) => name === action)?.gamepadAxis;
    return [...(axis ? [axis.index < 2 ? 'Left stick' : 'Right stick'] : []), ...gamepadButtons.map(padButtonName)];
  };
  const groups = [...(planar ? IN_PLANE : IN_SPACE), ...WEAPONS];
  const others = bindings
    .filter(({ id }) => id !== LAB && id !== OVERLAY && !groups.some(({ ids }) => ids.includes(id)))
    .map(({ id, label }): Group => ({ label, ids: [id] }));
  return [...groups, ...others]
    .map(({ label, ids, also }) => {
      const members = ids.flatMap((wanted) => bindings.filter(({ id }) => id === wanted));
      const bound = members.flatMap((member) => controlsOf(member).slice(ids.length > 1 ? -1 : 0));
      return { label, controls: [...new Set([also?.[device] ?? [], bound].flat())] };
    })
    .filter(({ controls }) => controls.length > 0);
}
