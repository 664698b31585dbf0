import { definePlugin, vec, type Body, type Game, type Vec3 } from 'kollision';
import { COLORS, forward } from '../kit/index.js';
import { detonate, muzzleOf } from '../weapons/index.js';
import { THUMP } from './looks.js';

export const GRENADE_SPEED = 36;
const FUSE_SECONDS = 2.5;
const COLOR = COLORS.amber;
const PHYSICS = { shapes: [{ type: 'sphere', radius: 0.7 }], mass: 0.5 } as const;

/** Grenades bounce until they meet an enemy or their fuse ends. The engine's prediction of their path is drawn. */
export const grenades = definePlugin('grenades', { needs: ['weapons', 'cave'] }, (game) => {
  const player = game.use('player');
  const { ship } = player;
  let sight: Body | undefined;
  game.kind('caveGrenade', { ...PHYSICS, lifetime: FUSE_SECONDS, look: { style: 'orb', color: COLOR, glow: 0.6 } });
  game.kind('caveGrenadeSight', { ...PHYSICS, look: { visible: false } });
  for (const kind of ['caveGrenade', 'caveGrenadeSight'] as const) {
    for (const obstacle of ['solid', 'bounds'] as const) {
      game.rule(kind, obstacle, { response: 'bounce', restitution: 0.6, friction: 0.1 });
    }
    game.rule(kind, 'hostile', { response: 'pass', remove: [kind], override: true });
  }
  game.action('weapon6', { label: 'Grenade', keys: ['Digit6'] });
  game.table('weapons').add('grenade', {
    label: 'Grenade',
    damage: 40,
    cooldown: 0.8,
    speed: GRENADE_SPEED,
    range: GRENADE_SPEED * FUSE_SECONDS,
    ammo: { start: 8, max: 16, pack: 3 },
    color: COLOR,
    sound: THUMP,
    fire: ({ position, velocity, shooter, data }) =>
      game.spawn('caveGrenade', {
        position,
        velocity,
        ignores: shooter,
        data: { ...data, explodesAt: game.time + FUSE_SECONDS },
      }),
  });

  game.onRemoval('caveGrenade', ({ body, cause }) => {
    game.marker(`path ${body.id}`, undefined);
    if (cause === 'rule' || cause === 'lifetime') detonate(game, body);
  });
  game.onRemoval('caveGrenadeSight', () => game.marker('path', undefined));
  game.onUpdate(() => {
    if (game.input.pressed('weapon6') && !player.parked) game.emit('selectWeapon', { weapon: 'grenade' });
    for (const grenade of game.bodies('caveGrenade')) {
      drawPath(game, `path ${grenade.id}`, grenade, grenade.data.explodesAt - game.time - game.dt);
    }
    if (game.use('arsenal').current !== 'grenade' || !ship.alive || player.parked) return void sight?.destroy();
    const position = muzzleOf(ship, forward(ship));
    if (!sight?.alive) sight = game.spawn('caveGrenadeSight', { position, ignores: ship });
    sight.place(position);
    sight.setVelocity(ship.velocity);
    drawPath(game, 'path', sight, FUSE_SECONDS, vec.scale(forward(ship), GRENADE_SPEED));
  });
});

function drawPath(game: Game, key: string, body: Body, horizon: number, velocity?: Vec3): void {
  if (horizon <= 0) return;
  game.query.path(body, { horizon, velocity, maxHits: 5, traceEvery: 0.08 }, ({ trace = [] }) => {
    if (body.alive) game.marker(key, { type: 'path', points: trace, color: COLOR });
  });
}
