import { quat, vec, vec3, type Body, type Game, type Vec3 } from 'kollision';
import { forward, spaceScale, steer, turnTo } from '../kit/index.js';

declare module 'kollision' {
  interface Actions {
    moveX: 'axis';
    moveY: 'axis';
    thrust: 'axis';
    yaw: 'axis';
    pitch: 'axis';
    roll: 'axis';
  }
  interface Services {
    /** If a plugin provides it, it moves the ship in each step, by a wish of a length up to 1. */
    drive: (wish: Vec3) => void;
  }
}

export const TOP_SPEED = 34;
const ACCELERATION = 95;
/** Radians a second. */
export const TURN_RATES = Object.freeze({ aim: 14, keys: 3.8, space: 2.1, roll: 2.6 });
/** In space the ship cruises at this share of its top speed, unless the throttle says otherwise. */
export const CRUISE = 0.3;

export function declareControls(game: Game): void {
  const { planar } = game.world;
  const axis = (label: string, key: string, back: string, backKey: string): Parameters<Game['action']>[1] => ({
    label,
    keys: [key],
    negative: { label: back, keys: [backKey] },
  });
  const moveY = planar ? axis('Move up', 'KeyW', 'Move down', 'KeyS') : axis('Thrust', 'KeyW', 'Brake', 'KeyS');
  const yaw = axis('Turn left', 'ArrowLeft', 'Turn right', 'ArrowRight');
  game.action('moveY', { ...moveY, gamepadAxis: { index: 1, inverted: true } });
  game.action('moveX', { ...axis('Move right', 'KeyD', 'Move left', 'KeyA'), gamepadAxis: { index: 0 } });
  if (planar) {
    game.action('thrust', axis('Forward', 'ArrowUp', 'Back', 'ArrowDown'));
    game.action('yaw', yaw);
    return;
  }
  game.action('yaw', { ...yaw, gamepadAxis: { index: 2, inverted: true } });
  const pitch = axis('Nose up', 'ArrowUp', 'Nose down', 'ArrowDown');
  game.action('pitch', { ...pitch, gamepadAxis: { index: 3, inverted: true } });
  game.action('roll', {
    label: 'Roll right',
    keys: ['KeyE'],
    gamepadButtons: [1],
    negative: { label: 'Roll left', keys: ['KeyQ'], gamepadButtons: [2] },
  });
}

/** Flies the ship for one step. A parked ship comes to rest, whatever is pressed. */
export function fly(game: Game, ship: Body, speedFactor: number, parked: boolean): void {
  const scale = spaceScale(game);
  const wish = parked ? vec.zero : vec.limit(game.world.planar ? inPlane(game, ship) : inSpace(game, ship), 1);
  const drive = game.find('drive');
  if (drive) return drive(wish);
  steer(ship, vec.scale(wish, TOP_SPEED * scale * speedFactor), ACCELERATION * scale * game.dt);
  const trailStrength = Math.round(vec.length(wish) * 10) / 10;
  if (trailStrength !== ship.look.trailStrength) ship.restyle({ trailStrength });
}

function inPlane({ input, dt }: Game, ship: Body): Vec3 {
  const yaw = input.value('yaw');
  if (yaw !== 0) ship.turn(quat.aboutZ(quat.heading(ship.orientation) + yaw * TURN_RATES.keys * dt));
  else if (input.aim) turnTo(ship, { ...vec.sub(input.aim, ship.position), z: 0 }, TURN_RATES.aim * dt, true);
  return vec.addScaled(vec3(input.value('moveX'), input.value('moveY'), 0), forward(ship), input.value('thrust'));
}

function inSpace({ input, dt }: Game, ship: Body): Vec3 {
  const { space, roll } = TURN_RATES;
  const spin = vec3(input.value('roll') * roll, -input.value('pitch') * space, input.value('yaw') * space);
  const rate = vec.length(spin);
  if (rate > 0) ship.turn(quat.multiply(ship.orientation, quat.fromAxisAngle(spin, rate * dt)));
  const throttle = CRUISE + input.value('moveY') * (1 - CRUISE);
  return quat.rotate(ship.orientation, vec3(throttle, -input.value('moveX'), 0));
}
