import { RemoteWorld, vec, vec3 } from 'kollision';
import { PATIENT } from '../support/workers.js';

describe('RemoteWorld', () => {
  const shapes = [{ type: 'sphere', radius: 1 }] as const;
  let world: RemoteWorld;
  let striker: number;
  let target: number;
  beforeEach(() => {
    world = new RemoteWorld({}, PATIENT);
    striker = world.spawn({ shapes, position: vec.zero, velocity: vec3(4, 0, 0) });
    target = world.spawn({ shapes, position: vec3(4, 0, 0) });
  });
  afterEach(() => world.dispose());

  it('serves calls in order, also those made before it is ready', async () => {
    const [prediction, times, state] = await Promise.all([
      world.query('nextContact', { body: striker, horizon: 9 }),
      world.step(1).then((contacts) => [...contacts].map(({ time }) => time)),
      world.describe(),
    ]);
    expect([prediction?.body, prediction?.time, times]).toEqual([target, 0.5, [0.5]]);
    expect(state.bodies.map(({ position }) => position.x)).toEqual([2, 6]);
  });

  it('can stop at the next contact', async () => {
    await world.step(1, { stopAtContact: true });
    expect(world.time).toBe(0.5);
  });

  it('restores one snapshot again and again', async () => {
    const snapshot = await world.snapshot();
    for (let round = 0; round < 2; round++) {
      await world.step(1);
      expect(world.position(target).x).toBe(6);
      await world.restore(snapshot);
    }
  });

  it('stays whole after refusing a damaged snapshot or a bad step', async () => {
    const snapshot = await world.snapshot();
    await world.step(0.25);
    await expectAsync(world.restore(snapshot.slice(0, -9))).toBeRejectedWithError(/snapshot/);
    await expectAsync(world.step(NaN)).toBeRejectedWithError(/^dt must/);
    await world.step(0.75);
    expect(world.position(target).x).toBe(6);
  });
});
