// Shows a custom response: a rule holds the traveller at the contact, at any speed, and a handler moves it.
import { definePlugin, quat, vec, vec3, type NoData, type Sound } from 'kollision';
import type {} from 'kollision/plugins';

declare module 'kollision' {
  interface Kinds {
    portal: NoData;
  }
  interface Actions {
    callPortal: 'button';
  }
}

const DRIFT = 3;
const WARP: Sound = [{ wave: 'sine', frequency: 220, endFrequency: 1400, seconds: 0.25, volume: 0.35 }];

/** Two drifting portals: a ship, rock or shot that touches one flies on out of the other. */
export const portals = definePlugin('portals', { needs: ['combat', 'player'] }, (game) => {
  const { planar } = game.world;
  const { ship } = game.use('player');
  const radius = planar ? 5 : 10;

  game.action('callPortal', { label: 'Call a portal', keys: ['KeyC'], gamepadButtons: [12] });
  game.kind('portal', {
    shapes: [{ type: 'sphere', radius }],
    gravityScale: 0,
    look: { style: 'bubble', glow: 0.8, blip: { shape: 'ring', size: 1.5 } },
  });
  game.rule('portal', 'bounds', { response: 'bounce' });

  const pair = [0x4f8dff, 0xb79bff].map((color, index) =>
    game.spawn('portal', {
      position: vec.scale(index === 0 ? vec3(8, 4) : vec3(-8, -4), radius),
      velocity: vec.scale(game.random.direction(planar), DRIFT),
      look: { color },
    }),
  );

  for (const traveller of ['solid', 'projectile'] as const) {
    game.rule(traveller, 'portal', { response: 'pass', hold: [traveller] });
    game.on(traveller, 'portal', ({ self, other, point, hold }) => {
      const exit = pair.find((portal) => portal !== other);
      if (!hold || !exit || !self.alive) return;
      // A cave's walls stay where they are, and nothing is sent into them.
      const terrain = game.find('terrain');
      if (terrain && (terrain.isFixed(self) || terrain.clearance(exit.position) < radius)) return;
      // In on one side, out on the other. `localPoint` is true though the portal has drifted on since the contact.
      const { x, y, z } = vec.scale(hold.localPoint, -0.5);
      self.place(vec.add(exit.position, vec3(x, y, planar ? 0 : z)));
      // It starts inside the exit, which must not send it straight back.
      self.passThrough(exit);
      game.effect({ type: 'sparks', position: point, color: other.look.color });
      game.effect({ type: 'ring', position: exit.position, radius: 1.6 * radius, color: exit.look.color });
      game.sound(WARP, { position: exit.position });
    });
  }

  let calls = 0;
  game.onUpdate(() => {
    if (!game.input.pressed('callPortal') || !ship.alive) return;
    const portal = pair[calls++ % pair.length];
    portal.place(vec.add(ship.position, quat.rotate(ship.orientation, vec3(4 * radius, 0))));
    game.sound(WARP, { volume: 0.5 });
  });
});
