import { createStore, get, set } from 'idb-keyval';
import { OwnScene } from '../../../src/main/lab/drafts/own-scene.js';
import { OwnScenes } from '../../../src/main/lab/drafts/own-scenes.js';
import { newId, Shelf } from '../../../src/main/lab/drafts/shelf.js';
import sample from '../../samples/lab-scene-v1.json' with { type: 'json' };
import { ball } from './support.js';

describe("the Lab's drafts", () => {
  let database: string;
  beforeEach(() => (database = `spec-${newId()}`));

  async function tab(shelf = new Shelf(database)) {
    const own = new OwnScenes(shelf);
    const failures: string[] = [];
    own.failures.subscribe((text) => failures.push(text));
    await own.restore();
    return { own, failures };
  }

  function edit(own: OwnScenes, duration: number) {
    if (!own.latest) own.add(OwnScene.of({ duration: 1, bodies: [ball('a', 0, 1)] }, 'Mine'));
    const { draft } = own.latest!;
    draft.edit({ ...draft.scene, duration });
    own.keep(own.latest!);
    return own.shelved();
  }

  const durations = async () => (await tab()).own.list.map(({ draft }) => draft.scene.duration).sort();

  it('come back with the last of many quick edits, until they are closed', async () => {
    const { own } = await tab();
    const writes = [2, 3, 4].map((duration) => edit(own, duration));
    expect(own.atRisk).toBeTrue();
    await Promise.all(writes);
    expect([own.atRisk, await durations()]).toEqual([false, [4]]);
    own.close(own.latest!);
    await own.shelved();
    expect(await durations()).toEqual([]);
  });

  it('keep both versions when two tabs edit one scene', async () => {
    const first = await tab();
    await edit(first.own, 2);
    const second = await tab();
    await edit(first.own, 3);
    await edit(second.own, 4);
    expect(await durations()).toEqual([3, 4]);
  });

  it('open the sample of version 1, and leave a newer record alone', async () => {
    const store = createStore(database, 'scenes');
    await set(sample.id, sample, store);
    await set('newer', { version: 2 }, store);
    const { own, failures } = await tab();
    const [{ title, yDown, unsaved, draft }] = own.list;
    expect([title, yDown, unsaved, draft.followedMode]).toEqual(['rally.json', true, true, 'discrete']);
    expect(draft.scene.bodies[0].position).toEqual({ x: 1, y: 2, z: 0 });
    expect(failures).toEqual([jasmine.stringContaining('1 scene that this release cannot read')]);
    expect(await get('newer', store)).toEqual({ version: 2 });
  });

  it('say once that the storage is full, and count as at risk', async () => {
    const shelf = new Shelf(database);
    spyOn(shelf, 'write').and.rejectWith(new Error('The quota is used up.'));
    const { own, failures } = await tab(shelf);
    await edit(own, 2);
    await edit(own, 3);
    expect([failures, own.atRisk]).toEqual([
      ['Use Save scene before you leave this page. The quota is used up.'],
      true,
    ]);
  });
});
