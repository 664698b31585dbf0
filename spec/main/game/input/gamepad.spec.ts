import { Gamepads, PAD } from '../../../../src/main/game/input/gamepad.js';
import { pad } from './fixtures.js';

describe('gamepads', () => {
  let pads: (ReturnType<typeof pad> | null)[];
  let gamepads: Gamepads;
  const poll = (...now: typeof pads) => {
    pads = now;
    return gamepads.poll();
  };
  beforeEach(() => void (gamepads = new Gamepads(() => pads)));

  it('tell of a button once for each press', () => {
    expect([[0], [0], [], [0]].map((down) => poll(null, pad(undefined, down)).pressed)).toEqual([[0], [], [], [0]]);
  });

  it('ignore a stick that drifts, and reach full tilt', () => {
    poll(pad([0.1, -0.1, 0, -1]));
    expect([0, 1, 2, 3].map((axis) => gamepads.axis(axis))).toEqual([0, 0, 0, -1]);
  });

  it('ignore devices that are not laid out as a gamepad', () => {
    expect(poll(pad([1, 1, 1, 1], [0], '')).pressed).toEqual([]);
    expect(gamepads.axis(0)).toBe(0);
  });

  it('let go of everything when unplugged', () => {
    poll(pad([1, 0, 0, 0], [7]));
    poll(null);
    expect([gamepads.axis(0), gamepads.button(7)]).toEqual([0, 0]);
  });

  it('do not fire with the button that closed a menu, until it is pressed again', () => {
    poll(pad(undefined, [0]));
    gamepads.releaseAll();
    expect([[0], [], [0]].map((down) => poll(pad(undefined, down)) && gamepads.button(0))).toEqual([0, 0, 1]);
  });

  it('turn a flick of the left stick into one move in a menu', () => {
    expect([1, 1, 0, -1].map((y) => poll(pad([0, y, 0, 0])).flicked)).toEqual([PAD.down, undefined, undefined, PAD.up]);
  });
});
