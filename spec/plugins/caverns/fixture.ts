import { vec, vec3, type Body, type Vec3 } from 'kollision';
import { gameOptions, type Feature } from 'kollision/plugins';
import { TestGame } from 'kollision/testing';

/** A game in its first cave, with the ship let down onto its pad. */
export function inCave(seed = 1) {
  const test = new TestGame({ ...gameOptions('caverns'), seed });
  const { game } = test;
  const { ship } = game.use('player');
  test.run(1);
  ship.data.safeUntil = 0;
  const room = (feature: Feature) => game.use('cave').rooms.find((room) => room.feature === feature)!;
  const drop = (near: Vec3, x: number, y: number) => {
    ship.place(vec.add(near, vec3(x, y)));
    ship.setVelocity(vec.zero);
  };
  /** Leaves the ship hanging there. */
  const hover = (near: Vec3, x: number, y: number) => {
    drop(near, x, y);
    ship.set({ gravityScale: 0 });
  };
  const shootAt = (target: Body) => {
    test.aim(target.position);
    test.run(0.3);
    test.hold('fire');
  };
  return { test, game, ship, room, drop, hover, shootAt };
}
