import { quat, vec, vec3 } from 'kollision';
import { bodyOf, editBody } from '../../../src/main/lab/editor/edit.js';
import { box, sphere } from '../../../src/main/lab/experiments/parts.js';
import { fromAngles, toAngles } from '../../../src/main/lab/editor/angles.js';
import { bodyAt, dragged } from '../../../src/main/lab/view/handles.js';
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

  it('shows a turn as angles that give it back, with the nose straight up too', () => {
    for (const angles of [vec3(10, 20, 30), vec3(-170, -80, 120), vec3(25, 90, 70), vec3(25, -90, 70)]) {
      const turn = fromAngles(angles);
      expect(quat.angleBetween(fromAngles(toAngles(turn)), turn)).toBeLessThan(1e-6);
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
