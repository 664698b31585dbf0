import { definePlugin, vec, type Body, type Game, type Prediction, type Sound } from 'kollision';
import { COLORS, forward, inLineOfSight, leadPoint, nearestToLine, spaceScale } from '../kit/index.js';

/** The target is the hostile nearest to the nose, within this many radians. */
const TARGET_CONE = 0.7;
const CROSSHAIR_DISTANCE = 110;
/** How far it looks ahead, and the speed below which a contact is a nudge. Among walls one is always near. */
const WARNINGS = { open: { horizon: 2, speed: 9 }, walled: { horizon: 0.6, speed: 17 } };
const ALARM_SECONDS = 0.8;
const ALARM: Sound = [{ wave: 'sine', frequency: 1100, seconds: 0.07, volume: 0.16 }];

/** The prognosis made visible: where to aim, and what the ship is about to hit. */
export const sights = definePlugin('sights', { needs: ['combat', 'player', 'weapons'] }, (game) => {
  const player = game.use('player');
  const { ship } = player;
  const flying = (): boolean => ship.alive && !player.parked;
  // The Arena's walls are in plain view, and do no harm.
  const kinds = game.world.planar ? (['solid'] as const) : (['solid', 'bounds'] as const);
  const warnings = (): typeof WARNINGS.open => WARNINGS[game.find('terrain') ? 'walled' : 'open'];
  let nextAlarm = 0;

  function warn(hit: Prediction<'solid' | 'bounds'> | undefined): void {
    const closing = hit ? vec.dot(vec.sub(ship.velocity, hit.body.velocity), hit.normal) : 0;
    if (!hit || !flying() || closing < warnings().speed) return game.marker('warning', undefined);
    const at = hit.body.kind === 'bounds' || game.find('terrain')?.isFixed(hit.body) ? hit.point : hit.body;
    const urgent = hit.time < ALARM_SECONDS;
    game.marker('warning', {
      type: 'warning',
      at,
      label: `${hit.time.toFixed(1)} s`,
      color: urgent ? COLORS.red : COLORS.gold,
    });
    if (!urgent || game.time < nextAlarm) return;
    nextAlarm = game.time + 0.25;
    game.sound(ALARM);
  }

  game.onUpdate(() => {
    if (flying()) {
      showAim(game, ship);
      game.query.nextContact(ship, { horizon: warnings().horizon, kinds }, warn);
    } else for (const key of ['target', 'lead', 'crosshair', 'warning']) game.marker(key, undefined);
  });
});

function showAim(game: Game, ship: Body): void {
  const { position } = ship;
  const nose = forward(ship);
  const weapon = game.table('weapons').get(game.use('arsenal').current);
  const inSight = game.bodies('hostile').filter((body) => inLineOfSight(game, position, body.position));
  const target = nearestToLine(position, nose, TARGET_CONE, inSight);
  const lead = target && weapon && leadPoint(position, target, weapon.speed * spaceScale(game));
  const crosshair = game.world.planar ? game.input.aim : vec.addScaled(position, nose, CROSSHAIR_DISTANCE);
  const label = target && `${Math.round(vec.distance(position, target.position))} m`;
  game.marker('target', target && { type: 'target', at: target, color: COLORS.red, label });
  game.marker('lead', lead && { type: 'lead', at: lead, color: weapon.color });
  game.marker('crosshair', crosshair && { type: 'crosshair', at: crosshair, color: COLORS.steel });
}
