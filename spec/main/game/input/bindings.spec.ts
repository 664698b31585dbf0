import { bindingsOf, PAGE_ACTIONS, rebind, type Overrides } from '../../../../src/main/game/input/bindings.js';
import type { Device } from '../../../../src/main/game/input/controls.js';
import { KeyNames } from '../../../../src/main/game/input/key-names.js';
import { legend, touchActions } from '../../../../src/main/game/input/legend.js';
import { ACTIONS } from './fixtures.js';

describe('key bindings', () => {
  const codes = (overrides: Overrides) =>
    Object.fromEntries(bindingsOf(ACTIONS, overrides).map((b) => [b.id, b.codes]));

  it('start as the plugins declare them, with one for each direction of an axis', () => {
    expect(codes({})).toEqual(
      jasmine.objectContaining({ fire: ['Mouse0', 'Space'], moveY: ['KeyW'], '-moveY': ['KeyS'] }),
    );
  });

  it('take a key from the binding that had it, give it the displaced one, and store only what changed', () => {
    const changes = rebind(bindingsOf(ACTIONS), 'fire', 1, 'KeyW');
    expect(changes).toEqual({ fire: ['Mouse0', 'KeyW'], moveY: ['Space'] });
    expect(codes(changes).moveY).toEqual(['Space']);
    expect(codes(changes)['-moveY']).toEqual(['KeyS']);
  });

  it('can be given a second key, and be cleared', () => {
    expect(rebind(bindingsOf(ACTIONS), 'mine', 1, 'KeyM')).toEqual({ mine: ['KeyX', 'KeyM'] });
    expect(rebind(bindingsOf(ACTIONS), 'fire', 0, undefined)).toEqual({ fire: ['Space'] });
  });

  it('leave a key with the action that the player gave it to, though another has it by default', () => {
    const bindings = bindingsOf([...ACTIONS, ...PAGE_ACTIONS], { mine: ['KeyM'] });
    expect(bindings.filter(({ codes }) => codes.includes('KeyM')).map(({ id }) => id)).toEqual(['mine']);
  });

  it('work for an action named like a member of Object', () => {
    expect(bindingsOf([{ name: 'constructor', label: 'Build', keys: ['KeyB'] }])[0].codes).toEqual(['KeyB']);
  });
});

describe('the list of controls', () => {
  const rows = (device: Device, names = new KeyNames(() => undefined), overrides: Overrides = {}) => {
    const bindings = bindingsOf([...ACTIONS, ...PAGE_ACTIONS], overrides);
    return legend({ device, names, actions: ACTIONS, bindings }, true).map(
      (row) => `${row.label}: ${row.controls.join(' ')}`,
    );
  };

  it('shows the keys as they are bound, a plugin’s too', () => {
    expect(rows('keyboard', undefined, { fire: ['KeyJ'] })).toEqual(
      jasmine.arrayContaining(['Move: W S', 'Aim: Mouse', 'Fire: J', 'Lay a mine: X', 'Pause: P']),
    );
  });

  it('shows what is printed on the keys of another layout', () => {
    const azerty = new KeyNames(() => undefined);
    azerty.learn('KeyW', 'z');
    azerty.learn('Digit1', '&');
    expect(rows('keyboard', azerty)).toContain('Move: Z S');
    expect(azerty.of('Digit1')).toBe('1');
  });

  it('follows the device', () => {
    expect(rows('gamepad')).toEqual(jasmine.arrayContaining(['Move: Left stick', 'Fire: RT', 'Pause: Start']));
    expect(rows('touch')).toEqual(['Move: Left thumb', 'Aim and fire: Right thumb', 'Weapons: Tap a tile']);
  });

  it('gives a plugin’s action a button on a touch screen', () => {
    expect(touchActions(ACTIONS).map(({ name }) => name)).toEqual(['mine']);
  });
});
