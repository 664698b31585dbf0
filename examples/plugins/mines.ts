// Shows an attached sensor, a timer, a query and a key of one's own.
import { definePlugin, vec, type Body, type Game, type NoData, type Sound } from 'kollision';
import type {} from 'kollision/plugins';

declare module 'kollision' {
  interface Kinds {
    mine: { damage: number };
    mineSensor: NoData;
  }
  interface Actions {
    layMine: 'button';
  }
}

const MOST_MINES = 4;
const ARMING_SECONDS = 1;
const DAMAGE = 60;
const IMPULSE = 200;
const COLOR = 0xffa53d;
const LAID: Sound = [{ wave: 'triangle', frequency: 320, endFrequency: 160, seconds: 0.12, volume: 0.4 }];
const BLAST: Sound = [{ wave: 'noise', frequency: 1200, endFrequency: 50, seconds: 0.7, volume: 0.8 }];

/** Proximity mines: they arm after a second, and blow up when an enemy comes near. The blast spares the player. */
export const mines = definePlugin('mines', { needs: ['combat', 'player'] }, (game) => {
  const player = game.use('player');
  const { ship } = player;
  const range = game.world.planar ? 10 : 22;

  game.action('layMine', { label: 'Lay a mine', keys: ['KeyX'], gamepadButtons: [14] });
  game.kind('mine', {
    shapes: [{ type: 'sphere', radius: 1 }],
    gravityScale: 0,
    look: { color: COLOR, blink: true, blip: { shape: 'cross' } },
  });
  game.kind('mineSensor', {
    shapes: [{ type: 'sphere', radius: range }],
    look: { style: 'bubble', color: COLOR, opacity: 0.35 },
  });
  game.rule('mineSensor', 'hostile', { response: 'pass' });

  game.onUpdate(() => {
    if (game.input.pressed('layMine') && ship.alive && !player.parked) {
      game.spawn('mine', { position: ship.position, data: { damage: DAMAGE } });
      game.sound(LAID);
    }
    const laid = game.bodies('mine');
    if (laid.length > MOST_MINES) laid[0].destroy();
    const text = `${game.bodies('mine').length} of ${MOST_MINES}`;
    game.hud('laid', { type: 'text', label: 'Mines', text, color: COLOR, order: 10 });
  });

  game.onSpawn('mine', (mine) => {
    game.after(ARMING_SECONDS, () => {
      mine.restyle({ blink: false, glow: 0.8 });
      game.spawn('mineSensor', { position: mine.position, attachedTo: mine });
    });
  });

  game.onEnter('mineSensor', 'hostile', ({ self: { parent: mine } }) => {
    // Two enemies may enter in one step, but `destroy` succeeds once.
    if (mine?.is('mine') && mine.destroy()) explode(game, mine, 1.5 * range, ship);
  });
});

function explode(game: Game, { position, data }: Body<'mine'>, radius: number, owner: Body): void {
  game.effect({ type: 'explosion', position, radius, color: COLOR });
  game.sound(BLAST, { position });
  const shapes = [{ type: 'sphere', radius }] as const;
  game.query.overlap({ shapes, position, kinds: ['damageable'], except: owner }, (victims) => {
    for (const { body } of victims) {
      body.push(vec.scale(vec.normalize(vec.sub(body.position, position)), IMPULSE));
      game.emit('damage', { target: body, amount: data.damage, cause: 'mine', by: owner });
    }
  });
}
