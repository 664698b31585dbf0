import { PAD } from './gamepad.js';

export type Direction = 'up' | 'down' | 'left' | 'right';
export type MenuMove = Direction | 'choose' | 'back';

/** Tab, Enter and Space are left to the browser. */
export const MENU_KEYS = new Map<string, MenuMove>([
  ['ArrowUp', 'up'],
  ['ArrowDown', 'down'],
  ['ArrowLeft', 'left'],
  ['ArrowRight', 'right'],
  ['Escape', 'back'],
]);

export const MENU_BUTTONS = new Map<number, MenuMove>([
  [PAD.up, 'up'],
  [PAD.down, 'down'],
  [PAD.left, 'left'],
  [PAD.right, 'right'],
  [PAD.a, 'choose'],
  [PAD.b, 'back'],
]);
