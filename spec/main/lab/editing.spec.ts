import { quat, vec, vec3 } from 'kollision';
import { checkEdit, isTuning } from '../../../src/main/lab/editor/check.js';
import { addBody, bodyOf, copyBody, deleteBody, editBody } from '../../../src/main/lab/editor/edit.js';
import { box, sphere } from '../../../src/main/lab/experiments/parts.js';
import { fromAngles, toAngles } from '../../../src/main/lab/editor/angles.js';
import { dragged } from '../../../src/main/lab/view/handles.js';
import { bodyAt } from '../../../src/main/lab/view/picking.js';
import { Camera } from '../../../src/main/renderer/camera.js';
import { OrbitRig } from '../../../src/main/renderer/orbit-rig.js';
import type { Scene, SceneBody } from '../../../src/scene/index.js';

const ship: SceneBody = { id: 'ship', position: vec3(1, 0), shapes: box(4, 1, 1) };
const mine: SceneBody = { id: 'mine', position: vec3(2, 0), shapes: sphere(0.2), attachedTo: 'ship' };
const rock: SceneBody = { id: 'rock', position: vec3(-5, 0), shapes: sphere(1) };

function cameraAt(tilt: number) {
  const camera = new Camera();
  camera.setViewport(0, 0, 400, 400);
  Object.assign(new OrbitRig(), { tilt, yaw: tilt }).apply(camera);
  return camera;
}

describe('editing a scene in the Lab', () => {
  const scene: Scene = {
    duration: 1,
    bodies: [mine, ship, rock],
    pairs: [{ between: ['mine', 'rock'], state: 'inside' }],
  };

  it('carries attached bodies along, and forgets the overlaps of what moved', () => {
    const edited = editBody(scene, 'ship', { position: vec3(5, 5), orientation: quat.aboutZ(Math.PI / 2) });
    expect(vec.distance(bodyOf(edited, 'mine').position, vec3(5, 6))).toBeLessThan(1e-12);
    expect(bodyOf(edited, 'rock')).toBe(rock);
    expect(edited.pairs).toEqual([]);
    expect(editBody(scene, 'ship', { velocity: vec3(1, 0) }).pairs).toEqual(scene.pairs);
  });

  it('copies a body with what is attached to it, under free ids', () => {
    const { scene: copied, name } = copyBody(scene, 'ship', vec3(0, 3));
    expect(name).toBe('ship 2');
    expect(bodyOf(copied, 'mine 2')).toEqual({ ...mine, id: 'mine 2', position: vec3(2, 3), attachedTo: 'ship 2' });
    expect(copyBody(copied, 'ship 2', vec3(0, 3)).name).toBe('ship 3');
    expect(addBody(scene, rock).name).toBe('rock 2');
  });

  it('leaves no reference to a body that is deleted or renamed', () => {
    const shy = editBody(scene, 'rock', { ignores: 'mine' });
    expect(deleteBody(shy, 'ship')).toEqual({ duration: 1, bodies: [rock], pairs: [] });
    const renamed = editBody(editBody(shy, 'mine', { id: 'pod' }), 'ship', { id: 'tug' });
    expect([bodyOf(renamed, 'rock').ignores, bodyOf(renamed, 'pod').attachedTo]).toEqual(['pod', 'tug']);
    expect(renamed.pairs![0].between).toEqual(['pod', 'rock']);
  });

  it('refuses what no file could hold, with the reason', () => {
    const check = (name: string, change: Partial<SceneBody>) => () => checkEdit(scene, editBody(scene, name, change));
    expect(check('rock', { mass: 0 })).toThrowError(/"rock": mass/);
    expect(check('rock', { mass: -3 })).toThrowError(/"rock": mass/);
    expect(check('rock', { id: 'ship' })).toThrowError(/unique/);
    expect(check('ship', { attachedTo: 'mine' })).toThrowError(/circle/);
    expect(check('rock', { ignores: 'shp' })).toThrowError(/no body has that id/);
    expect(check('mine', { mass: 2 })).not.toThrow();
  });

  it('tells tuning from an edit that makes another scene', () => {
    const plain = { duration: 1, bodies: [ship, rock] };
    expect(isTuning(plain, editBody(plain, 'rock', { mass: 2, position: vec3(1, 1) }))).toBeTrue();
    expect(isTuning(plain, editBody(plain, 'rock', { shapes: sphere(2) }))).toBeFalse();
    expect(isTuning(plain, deleteBody(plain, 'rock'))).toBeFalse();
  });

  it('shows a turn of 112.5° about y as that, also when it comes from a file', () => {
    expect(toAngles({ ...fromAngles(vec3(0, 112.5, 0)) })).toEqual(vec3(0, 112.5, 0));
    expect(toAngles(fromAngles(vec3(200, 112.5, 170)))).toEqual(vec3(200, 112.5, 170));
  });

  it('shows a turn as angles that give it back, with the nose straight up too', () => {
    for (const angles of [vec3(10, 20, 30), vec3(-170, -80, 120), vec3(25, 90, 70), vec3(25, -90, 70)]) {
      const turn = fromAngles(angles);
      expect(quat.angleBetween(fromAngles(toAngles({ ...turn })), turn)).toBeLessThan(1e-6);
    }
  });

  it('picks the smallest body under the pointer by its true shape, from any side', () => {
    const bodies = scene.bodies.map((body) => ({ body, position: body.position, orientation: quat.identity }));
    for (const camera of [cameraAt(0), cameraAt(0.7)]) {
      const pick = (x: number, y: number) => bodyAt(bodies, camera, camera.project(vec3(x, y))!, 2)?.body.id;
      expect([pick(2, 0), pick(-0.8, 0), pick(1, 1.8), pick(-5, 0.5)]).toEqual(['mine', 'ship', undefined, 'rock']);
    }
  });

  it('drags the bodies and velocities of a planar scene within its plane, from any side', () => {
    for (const camera of [cameraAt(0), cameraAt(0.7)]) {
      const pixels = [camera.project(vec3(1, 0))!, camera.project(vec3(1, 2))!] as const;
      const drag = (type: 'position' | 'velocity') =>
        dragged({ type, body: ship, point: ship.position }, pixels, { camera, planar: true, arrowSeconds: 0.5 });
      expect(drag('position')).toEqual({ position: vec3(1, 2, 0) });
      expect(drag('velocity')).toEqual({ velocity: vec3(0, 4, 0) });
    }
  });
});
