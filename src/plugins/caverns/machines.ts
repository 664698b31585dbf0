import { definePlugin, quat, vec, vec3, type Body, type Game } from 'kollision';
import { boxAt, COLORS } from '../kit/index.js';
import { defineFixture } from './fixture.js';
import { BLADE, BLADE_REACH, DOOR, DOOR_REACH, HINGE, PAD, PAD_SIZE } from './looks.js';

/** Radians a second. */
const BLADE_SPEED = 1.3;
const BLADE_DAMAGE = 12;
const LIFT = { speed: 4, travel: 7 };
/** A door does not close on a ship within `berth`. */
const DOOR_TIMING = { swing: 0.9, open: 6, berth: 20 };

/** Blades that turn, lifts that carry, and doors that swing open when they are shot. */
export const machines = definePlugin('machines', { needs: ['cave'] }, (game) => {
  const { ship } = game.use('player');
  defineFixture(game, 'caveBlade', { shapes: [boxAt([2, 2 * BLADE_REACH, 2])], look: BLADE });
  defineFixture(game, 'caveDoor', { shapes: [boxAt([1.8, 2 * DOOR_REACH, 2])], look: DOOR });
  defineFixture(game, 'caveLift', { tags: ['caveLanding'], shapes: [{ type: 'box', size: PAD_SIZE }], look: PAD });

  game.onEvent('caveDug', ({ rooms }) => {
    for (const { centre: position, feature, door, entrance } of rooms) {
      if (door) game.spawn('caveDoor', { position: entrance.centre, data: { open: false, closesAt: 0 } });
      if (feature === 'blades') {
        game.spawn('caveBlade', { position, angularVelocity: vec3(0, 0, BLADE_SPEED * game.random.pick([1, -1])) });
      }
      if (feature === 'lift') {
        const data = { low: position.y - LIFT.travel, high: position.y + LIFT.travel };
        game.spawn('caveLift', { position, velocity: vec3(0, LIFT.speed), data });
      }
    }
  });

  game.on('ship', 'caveBlade', ({ self: target, other: by }) => {
    if (target.is('damageable')) game.emit('damage', { target, amount: BLADE_DAMAGE, cause: 'ram', by });
  });
  game.on(
    'any',
    'caveDoor',
    ({ self, other }) =>
      (self.is('projectile') || self.kind === 'caveGrenade') && holdOpen(game, other, DOOR_TIMING.open),
  );
  game.onEvent('meltdown', () => {
    for (const door of game.bodies('caveDoor')) holdOpen(game, door, Infinity);
  });
  game.onUpdate(() => {
    for (const lift of game.bodies('caveLift')) {
      const { position, velocity, data } = lift;
      // It swings as on a spring, since a sudden turn at the top would throw off what it carries.
      const pull = ((data.low + data.high) / 2 - position.y) * (LIFT.speed / LIFT.travel) * (LIFT.speed / LIFT.travel);
      lift.setVelocity(vec3(0, velocity.y + pull * game.dt));
    }
    for (const door of game.bodies('caveDoor')) {
      const due = door.data.open && game.time >= door.data.closesAt;
      if (due && vec.distance(door.position, ship.position) > DOOR_TIMING.berth) swing(game, door, false);
    }
  });
});

function holdOpen(game: Game, door: Body<'caveDoor'>, seconds: number): void {
  door.data.closesAt = Math.max(door.data.closesAt, game.time + seconds);
  if (!door.data.open) swing(game, door, true);
}

function swing(game: Game, door: Body<'caveDoor'>, open: boolean): void {
  door.data.open = open;
  door.turnTo(quat.aboutZ(open ? Math.PI / 2 : 0), DOOR_TIMING.swing);
  door.restyle({ color: open ? COLORS.green : COLORS.gold });
  game.sound(HINGE, { position: door.position });
}
