import { clamp, definePlugin, quat, trig, vec } from 'kollision';
import type { Body, Game, Host, InputRecord, InputSource, Vec3 } from 'kollision';
import { forward, leadPoint, Lookout, spaceScale, wallClearance } from '../kit/index.js';
import { CRUISE, TOP_SPEED } from '../player/index.js';
import { CavePilot } from './cave-pilot.js';
import { chooseInShop, chooseTarget, chooseWeapon, nearestTo } from './tactics.js';

declare module 'kollision' {
  interface Services {
    /** What it would press in this step. */
    autopilot: InputSource;
  }
}

/** Distances, for the Arena. */
const FIGHTING_DISTANCE = 30;
const FETCH_DISTANCE = 35;
const WALL_MARGIN = 14;
const STEPS_PER_PURCHASE = 20;
// It is slow to react and its aim wanders, so that bots get their turn as they would against a person.
const STEPS_PER_DECISION = 50;
const STEPS_PER_LOOK = 30;
/** Radians. */
const WOBBLE = 0.17;
const FIRING_ARC = 0.25;

/** Plays through input records alone, so its games replay without it. */
export const autopilot = definePlugin('autopilot', { needs: ['player', 'weapons', 'items', 'shop'] }, (game) => {
  const { ship } = game.use('player');
  const kinds = ['solid', 'bounds', 'projectile'] as const;
  const lookout = new Lookout(game, ship, { horizon: 0.7, everySteps: STEPS_PER_LOOK, kinds });
  const cavePilot = new CavePilot(game);
  let chosen: Body | undefined;

  game.provide('autopilot', (step) => {
    if (!ship.alive) return {};
    if (game.use('shop').open) return step % STEPS_PER_PURCHASE === 0 ? { choices: [chooseInShop(game)] } : {};
    if (game.find('cave')) return cavePilot.fly();
    if (step % STEPS_PER_DECISION === 0) chosen = chooseTarget(game, ship);
    const target = chosen?.alive ? chosen : undefined;
    const top = TOP_SPEED * spaceScale(game);
    const move = vec.scale(lookout.avoid(vec.scale(course(game, ship, target), top)), 1 / top);
    return target ? attack(game, ship, target, move) : controls(game, ship, move, forward(ship), false);
  });
});

/** Installs the autopilot, unless it is there, and hands it the controls. */
export function engageAutopilot(host: Host): void {
  if (!host.plugins.some(({ name }) => name === autopilot.name)) host.install(autopilot);
  host.input = (step) => host.game.find('autopilot')?.(step) ?? {};
}

/** Where it wants to go, at a length of up to 1: to a good item, or round its target, and off the walls. */
function course(game: Game, ship: Body, target: Body | undefined): Vec3 {
  const scale = spaceScale(game);
  const { position } = ship;
  const item = nearestTo(
    ship,
    game.bodies('item').filter(({ data }) => !data.harmful),
  );
  let wish = vec.zero;
  if (item && vec.distance(item.position, position) < FETCH_DISTANCE * scale) {
    wish = vec.normalize(vec.sub(item.position, position));
  } else if (target) {
    const offset = vec.sub(target.position, position);
    const pull = clamp(vec.length(offset) / (FIGHTING_DISTANCE * scale) - 1, -1, 1);
    const around = game.world.planar ? vec.perpendicular(offset) : quat.rotate(ship.orientation, vec.unitY);
    wish = vec.addScaled(vec.scale(around, 0.6 * trig.sin(game.time / 1.3)), vec.normalize(offset), 1.5 * pull);
  }
  const cramped = clamp(1 - wallClearance(game, position) / (WALL_MARGIN * scale), 0, 1);
  return vec.limit(vec.addScaled(wish, vec.normalize(position), -cramped), 1);
}

function attack(game: Game, ship: Body, target: Body, move: Vec3): InputRecord {
  const key = chooseWeapon(game, ship, target);
  const { speed = Infinity, range = 0 } = game.table('weapons').get(key) ?? {};
  const scale = spaceScale(game);
  const lead = vec.sub(leadPoint(ship.position, target, speed * scale), ship.position);
  const aim = vec.addScaled(lead, vec.perpendicular(lead), WOBBLE * vec.length(lead) * trig.sin(game.time * 2.3));
  const lined = key === 'shockwave' || vec.angleBetween(forward(ship), lead) < FIRING_ARC;
  const record = controls(game, ship, move, aim, lined && vec.length(lead) < 0.8 * range * scale);
  return key === game.use('arsenal').current ? record : { ...record, choices: [{ name: 'weapon', value: key }] };
}

/** What to press in order to move and to face in these directions. */
function controls(game: Game, ship: Body, move: Vec3, facing: Vec3, firing: boolean): InputRecord {
  const fire = Number(firing);
  if (game.world.planar)
    return { actions: { moveX: move.x, moveY: move.y, fire }, aim: vec.add(ship.position, facing) };
  const toLocal = quat.inverse(ship.orientation);
  const [go, look] = [move, facing].map((direction) => quat.rotate(toLocal, direction));
  return {
    actions: {
      fire,
      moveX: -go.y,
      moveY: (go.x - CRUISE) / (1 - CRUISE),
      yaw: 4 * trig.atan2(look.y, look.x),
      pitch: 4 * trig.atan2(look.z, Math.sqrt(look.x * look.x + look.y * look.y)),
      // It has no thrust upwards, so it rolls that direction to its side.
      roll: 2 * go.z * Math.sign(go.y || 1),
    },
  };
}
