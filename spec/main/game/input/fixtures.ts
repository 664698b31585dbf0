import type { NamedAction } from '../../../../src/main/game/input/bindings.js';

export const ACTIONS: NamedAction[] = [
  { name: 'fire', label: 'Fire', keys: ['Space'], mouseButtons: [0], gamepadButtons: [7] },
  {
    name: 'moveY',
    label: 'Up',
    keys: ['KeyW'],
    negative: { label: 'Down', keys: ['KeyS'] },
    gamepadAxis: { index: 1, inverted: true },
  },
  { name: 'yaw', label: 'Left', keys: ['ArrowLeft'], negative: { label: 'Right', keys: ['ArrowRight'] } },
  { name: 'pitch', label: 'Nose up', keys: ['ArrowUp'] },
  { name: 'mine', label: 'Lay a mine', keys: ['KeyX'], gamepadButtons: [12] },
];

/** A gamepad as the browser reports it, with these buttons down. */
export function pad(axes: number[] = [0, 0, 0, 0], down: number[] = [], mapping: GamepadMappingType = 'standard') {
  const buttons = Array.from({ length: 16 }, (_, button) => {
    const pressed = down.includes(button);
    return { value: Number(pressed), pressed, touched: pressed };
  });
  return { axes, buttons, mapping };
}
