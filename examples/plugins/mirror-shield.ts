// Shows a body attached to the ship, and a rule for one kind of another plugin's.
import { definePlugin, quat, vec, type Body, type NoData, type Sound } from 'kollision';
import type {} from 'kollision/plugins';

declare module 'kollision' {
  interface Kinds {
    mirror: NoData;
  }
  interface Actions {
    raiseMirror: 'button';
  }
}

/** Seconds that a full charge lasts, and that it takes to come back. */
const CHARGE = { lasts: 3, refills: 6 };
const COLOR = 0xc8f4ff;
const PING: Sound = [{ wave: 'triangle', frequency: 1800, endFrequency: 2600, seconds: 0.09, volume: 0.3 }];

/** A shield that is up while its key is held. Lasers glance off it, and then count as the player's own. */
export const mirrorShield = definePlugin('mirror-shield', { needs: ['player', 'weapons'] }, (game) => {
  const { ship } = game.use('player');
  let mirror: Body<'mirror'> | undefined;
  let charge = 1;

  game.action('raiseMirror', { label: 'Mirror shield', keys: ['KeyV'], gamepadButtons: [15] });
  game.kind('mirror', { shapes: [{ type: 'sphere', radius: 5 }], look: { style: 'bubble', color: COLOR, glow: 0.4 } });
  game.rule('laser', 'mirror', { response: 'pass', hold: ['laser'] });

  game.on('laser', 'mirror', ({ self: laser, point, normal, speed, selfVelocity }) => {
    // `speed` is how fast the two approached, so this is a reflection as the moving mirror sees it.
    const velocity = vec.addScaled(selfVelocity, normal, -2 * speed);
    laser.setVelocity(velocity);
    laser.turn(quat.lookAlong(velocity));
    // Ignoring the ship takes in the mirror on it, and frees the laser to strike whoever fired it.
    laser.set({ ignores: ship, lifetime: 1.5 });
    laser.data.shooter = ship;
    laser.restyle({ color: COLOR });
    game.effect({ type: 'sparks', position: point, normal: vec.negate(normal), color: COLOR });
    game.sound(PING, { position: point });
  });

  game.onUpdate((dt) => {
    if (game.input.pressed('raiseMirror') && ship.alive) {
      mirror = game.spawn('mirror', { position: ship.position, attachedTo: ship });
    }
    charge = mirror?.alive ? Math.max(0, charge - dt / CHARGE.lasts) : Math.min(1, charge + dt / CHARGE.refills);
    if (charge === 0 || !game.input.held('raiseMirror')) mirror?.destroy();
    const value = Math.round(100 * charge);
    game.hud('charge', { type: 'bar', label: 'Mirror', value, max: 100, color: COLOR, order: 11 });
  });
});
