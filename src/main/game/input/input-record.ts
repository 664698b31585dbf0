import type { InputRecord, Vec3 } from 'kollision';
import type { Binding, NamedAction } from './bindings.js';
import type { Buttons } from './buttons.js';
import type { Gamepads } from './gamepad.js';
import type { Mouse } from './mouse.js';
import { tilt, type Stick } from './stick.js';

/** How far from the ship a stick aims, in world units. */
const STICK_AIM_DISTANCE = 60;

export interface Devices {
  readonly buttons: Buttons;
  readonly gamepads: Gamepads;
  readonly mouse: Pick<Mouse, 'position' | 'stick' | 'forget'>;
  readonly leftThumb: { readonly value: Stick | undefined };
  readonly rightThumb: { readonly value: Stick | undefined };
}

export interface Situation {
  /** In a plane the player aims at a point; in space they steer. */
  readonly planar: boolean;
  readonly actions: readonly NamedAction[];
  readonly bindings: readonly Binding[];
  readonly invertPitch: boolean;
  readonly ship: Vec3 | undefined;
  readonly aimAt: (x: number, y: number) => Vec3 | undefined;
}

/** The code under which an on-screen button or the wheel triggers an action, whatever its keys are. */
export function directCode(action: string): string {
  return `Action:${action}`;
}

type Push = (action: string, value: number) => void;

/** Sums up what all devices say. The runtime clamps and rounds the result. */
export function inputRecord(devices: Devices, situation: Situation): InputRecord {
  const { buttons, gamepads } = devices;
  const actions: Record<string, number> = Object.create(null) as Record<string, number>;
  const push: Push = (action, value) => {
    if (value !== 0) actions[action] = (actions[action] ?? 0) + value;
  };
  for (const { action, sign, codes, gamepadButtons } of situation.bindings) {
    const pressed = codes.some((code) => buttons.isDown(code));
    push(action, sign * Math.max(Number(pressed), ...gamepadButtons.map((button) => gamepads.button(button))));
  }
  for (const { name, gamepadAxis } of situation.actions) {
    if (buttons.isDown(directCode(name))) push(name, 1);
    if (gamepadAxis) push(name, gamepads.axis(gamepadAxis.index) * (gamepadAxis.inverted ? -1 : 1));
  }
  if (situation.planar) {
    // Turning by keys takes over from the mouse until it moves again.
    if (actions.yaw) devices.mouse.forget();
    return { actions, aim: aimInPlane(devices, situation, push) };
  }
  steerInSpace(devices, push);
  if (situation.invertPitch && actions.pitch) actions.pitch = -actions.pitch;
  return { actions };
}

function aimInPlane(devices: Devices, { ship, aimAt }: Situation, push: Push): Vec3 | undefined {
  const { gamepads, mouse, leftThumb, rightThumb } = devices;
  if (leftThumb.value) {
    push('moveX', leftThumb.value.x);
    push('moveY', -leftThumb.value.y);
  }
  if (rightThumb.value) push('fire', 1);
  const aiming = rightThumb.value ?? gamepads.right;
  if (ship && tilt(aiming) > 0) {
    mouse.forget();
    const scale = STICK_AIM_DISTANCE / tilt(aiming);
    return { x: ship.x + aiming.x * scale, y: ship.y - aiming.y * scale, z: 0 };
  }
  return mouse.position && aimAt(mouse.position.x, mouse.position.y);
}

function steerInSpace({ mouse, leftThumb, rightThumb }: Devices, push: Push): void {
  const steering = leftThumb.value ?? mouse.stick;
  push('yaw', -steering.x);
  push('pitch', -steering.y);
  // Two thumbs cannot work three sticks, so the firing thumb is also the throttle, and rolls.
  if (!rightThumb.value) return;
  const { x, y } = rightThumb.value;
  push('fire', 1);
  if (Math.abs(x) > Math.abs(y)) push('roll', x);
  else push('moveY', -y);
}
