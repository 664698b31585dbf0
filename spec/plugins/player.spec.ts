import { quat, vec, type Action } from 'kollision';
import { addHulk, at, destroy, emptyField, wholeGame } from './fixture.js';

describe('the player', () => {
  it('moves in screen directions in the Arena, no faster on a diagonal, and stops when let go', () => {
    const { test, ship } = emptyField();
    test.hold('moveX');
    test.hold('moveY', -1);
    test.run(0.6);
    expect(vec.distance(ship.velocity, vec.scale(vec.normalize(at(1, -1)), 34))).toBeLessThan(1e-9);
    test.release('moveX');
    test.release('moveY');
    test.run(0.6);
    expect(vec.length(ship.velocity)).toBe(0);
  });

  it('turns to the point aimed at, and thrusts along its nose', () => {
    const { test, ship } = emptyField();
    test.aim(at(0, 1000));
    test.run(0.3);
    test.hold('thrust');
    test.run(0.6);
    expect(vec.distance(ship.velocity, at(0, 34))).toBeLessThan(1e-6);
  });

  it('turns left by key in the Arena', () => {
    const { test, ship } = emptyField();
    test.hold('yaw');
    test.run(0.5);
    expect(quat.heading(ship.orientation)).toBeCloseTo(1.9, 9);
  });

  it('yaws left, pitches up and rolls right in Deep Space', () => {
    const turned = (action: Action, axis = vec.unitX) => {
      const { test, ship } = emptyField('deep');
      test.hold(action);
      test.run(0.4);
      return quat.rotate(ship.orientation, axis);
    };
    expect(turned('yaw').y).toBeGreaterThan(0.7);
    expect(turned('pitch').z).toBeGreaterThan(0.7);
    expect(turned('roll', vec.unitZ).y).toBeLessThan(-0.7);
  });

  it('cruises, speeds up, backs and slides in Deep Space', () => {
    const velocityWith = (action: Action, value: number) => {
      const { test, ship } = emptyField('deep');
      test.hold(action, value);
      test.run(1);
      return ship.velocity;
    };
    expect(velocityWith('moveY', 0).x).toBeCloseTo(0.3 * 34 * 1.7, 9);
    expect(velocityWith('moveY', 1).x).toBeCloseTo(34 * 1.7, 9);
    expect(velocityWith('moveY', -1).x).toBeLessThan(0);
    expect(velocityWith('moveX', 1).y).toBeLessThan(-50);
  });

  it('cannot be hurt in its first three seconds, and blinks meanwhile', () => {
    const { test, game, ship } = wholeGame();
    test.run(2.9);
    destroy(game, ship);
    expect([ship.data.hull, ship.look.blink]).toEqual([100, true]);
    test.run(0.2);
    expect(ship.look.blink).toBeFalse();
    destroy(game, ship);
    expect(ship.alive).toBeFalse();
  });

  it('recharges its shield after three quiet seconds, but not its hull', () => {
    const { test, game, ship } = emptyField();
    game.emit('damage', { target: ship, amount: 50, cause: 'spec' });
    test.run(2.9);
    expect(ship.data.shield).toBe(0);
    test.run(2.6);
    expect(ship.data.shield).toBeCloseTo(20, 0);
    test.run(5);
    expect([ship.data.shield, ship.data.hull]).toEqual([40, 90]);
    expect(test.hud.get('player/hull')).toEqual(jasmine.objectContaining({ value: 90, max: 100 }));
  });

  it('doubles points after three kills, until it loses hull', () => {
    const { game, ship } = emptyField();
    const worthOfTen = () => {
      const before = game.use('player').score;
      game.emit('score', { points: 10 });
      return game.use('player').score - before;
    };
    expect(worthOfTen()).toBe(10);
    for (const y of [-20, 0, 20]) destroy(game, addHulk(game, at(50, y)));
    game.emit('damage', { target: ship, amount: 40, cause: 'spec' });
    expect(worthOfTen()).toBe(20);
    game.emit('damage', { target: ship, amount: 1, cause: 'spec' });
    expect(worthOfTen()).toBe(10);
  });

  it('scores nothing after its end', () => {
    const { game, ship } = emptyField();
    destroy(game, ship);
    game.emit('score', { points: 10 });
    expect(game.use('player').score).toBe(0);
  });
});
