import { definePlugin, vec, vec3 } from 'kollision';
import { along, bouncy, toyGame } from '../support/toys.js';

describe('A query', () => {
  function scene() {
    const test = toyGame([bouncy]);
    const marble = test.game.spawn('marble', along(0, 60));
    const [behind, ahead] = [-10.1, 12.1].map((x) => test.game.spawn('slab', along(x)));
    const zone = test.game.spawn('zone', along(30));
    return { test, query: test.game.query, marble, behind, ahead, zone };
  }

  it('predicts the next contact, and the path, from the end of the next step', () => {
    const { test, query, marble, behind, ahead } = scene();
    const answers: unknown[] = [];
    query.nextContact(marble, { horizon: 1 }, (hit) => answers.push(hit?.body === ahead, hit?.time.toFixed(6)));
    query.nextContact(marble, { horizon: 0.1 }, (hit) => answers.push(hit));
    query.path(marble, { horizon: 0.6 }, ({ hits }) => answers.push(hits.map(({ body }) => body.id)));
    expect(answers).toEqual([]);
    test.step();
    expect(answers).toEqual([true, '0.166667', undefined, [ahead.id, behind.id]]);
  });

  it('finds bodies by kind or tag, and can leave one out', () => {
    const { test, query, marble, behind, ahead, zone } = scene();
    const ray = { origin: vec3(-5, 0, 0), direction: vec.unitX };
    const shapes = [{ type: 'sphere', radius: 40 }] as const;
    const ids: unknown[] = [];
    query.rayCast(ray, (found) => ids.push(found?.body.id));
    query.rayCast({ ...ray, except: marble }, (found) => ids.push(found?.body.id));
    query.rayCast({ ...ray, kinds: ['stinging'] }, (found) => ids.push(found));
    query.nearest({ point: vec.zero, kinds: ['zone'] }, (found) => ids.push(found?.body.id));
    query.shapeCast({ shapes, position: vec3(-90, 0, 0), direction: vec.unitX }, (found) => ids.push(found?.body.id));
    query.overlap({ shapes, position: vec.zero, kinds: ['hard'] }, (all) => ids.push(all.map(({ body }) => body.id)));
    test.step();
    expect(ids).toEqual([marble.id, ahead.id, undefined, zone.id, behind.id, [marble.id, behind.id, ahead.id]]);
  });

  it('about a body that is gone finds nothing', () => {
    const { test, query, marble } = scene();
    const answer = jasmine.createSpy();
    query.nextContact(marble, { horizon: 1 }, answer);
    marble.destroy();
    query.nextContact(marble, { horizon: 1 }, answer);
    test.step();
    expect(answer.calls.allArgs()).toEqual([[undefined], [undefined]]);
  });

  it('of the host is answered without a step, while a plugin’s waits for one', () => {
    const { test, query } = scene();
    const heard: string[] = [];
    const ask = { point: vec3(-3, 0, 0) };
    test.install(definePlugin('asker', (game) => game.query.nearest(ask, (found) => heard.push(`${found?.distance}`))));
    query.nearest(ask, (found) => heard.push(`host ${found?.distance}`));
    test.describe();
    test.step();
    expect(heard).toEqual(['host 2', '3']);
  });
});
