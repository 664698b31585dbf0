import { openProfile, type Profile } from '../../../../src/main/game/storage/profile.js';
import type { Settings } from '../../../../src/main/game/storage/settings.js';
import { readText } from '../../../support/files.js';
import { MemoryStore } from './memory-store.js';

const KEY = 'kollision.settings';
const set = ({ settings }: Profile, change: Partial<Settings>) =>
  settings.update((before) => ({ ...before, ...change }));

describe('the game’s storage', () => {
  it('keeps a change for the next visit, with its version', () => {
    const store = new MemoryStore();
    set(store.open(), { volume: 0.25 });
    expect(store.open().settings.value.volume).toBe(0.25);
    expect(JSON.parse(store.items[KEY]).version).toBe(1);
    expect(store.warnings).toEqual([]);
  });

  it('loses neither change when two tabs write', () => {
    const store = new MemoryStore();
    const [first, second] = [store.open(), store.open()];
    set(first, { volume: 0 });
    set(second, { invertPitch: true });
    expect(store.open().settings.value).toEqual(jasmine.objectContaining({ volume: 0, invertPitch: true }));
  });

  it('works from memory when blocked, and says so', () => {
    const warn = jasmine.createSpy();
    const store = () => {
      throw new DOMException('denied', 'SecurityError');
    };
    const profile = openProfile({ store, warn });
    set(profile, { volume: 0 });
    set(profile, { name: 'A' });
    expect(profile.settings.value).toEqual(jasmine.objectContaining({ volume: 0, name: 'A' }));
    expect(warn).toHaveBeenCalledWith(jasmine.stringContaining('blocked or full'));
  });

  it('writes what it could not while full, once there is room', () => {
    const store = new MemoryStore();
    const profile = store.open();
    store.full = true;
    set(profile, { volume: 0 });
    expect(profile.settings.value.volume).toBe(0);
    store.full = false;
    set(profile, { name: 'A' });
    expect(store.open().settings.value).toEqual(jasmine.objectContaining({ volume: 0, name: 'A' }));
  });

  const unreadable = {
    '{"version":1,"vol': 'are damaged',
    '': 'are damaged',
    null: 'are damaged',
    '{"volume":0.5}': 'are damaged',
    '{"version":1,"volume":"loud"}': 'are damaged',
    '{"version":2,"volume":0.5}': 'come from a newer release',
  };
  for (const [text, cause] of Object.entries(unreadable)) {
    it(`sets aside '${text}' and starts afresh`, () => {
      const store = new MemoryStore({ [KEY]: text });
      const profile = store.open();
      expect(profile.settings.value.volume).toBe(0.7);
      set(profile, { volume: 0 });
      expect(store.items[`${KEY}.set-aside.1`]).toBe(text);
      expect(store.open().settings.value.volume).toBe(0);
      expect(store.warnings).toEqual([jasmine.stringContaining(cause)]);
    });
  }

  it('does not overwrite what it set aside before', () => {
    const store = new MemoryStore({ [KEY]: 'second', [`${KEY}.set-aside.1`]: 'first' });
    store.open();
    expect(store.items).toEqual({ [`${KEY}.set-aside.1`]: 'first', [`${KEY}.set-aside.2`]: 'second' });
  });

  it('leaves damaged data in place when there is no room to set it aside', () => {
    const store = new MemoryStore({ [KEY]: 'damaged' });
    store.full = true;
    set(store.open(), { volume: 0 });
    expect(store.items).toEqual({ [KEY]: 'damaged' });
  });

  it('opens the samples of version 1', async () => {
    const store = new MemoryStore();
    for (const name of ['settings', 'scores', 'milestones']) {
      store.setItem(`kollision.${name}`, await readText(`spec/samples/${name}-v1.json`));
    }
    const { settings, scores, milestones } = store.open();
    expect(store.warnings).toEqual([]);
    expect(settings.value).toEqual({
      volume: 0.4,
      music: 0.6,
      muted: false,
      learned: [],
      invertPitch: true,
      motion: 'reduced',
      showControls: false,
      name: 'Zoë <3',
      bindings: { deep: { fire: ['Mouse0', 'KeyJ'], '-roll': [] } },
    });
    expect(scores.value.entries).toEqual([
      { name: 'Zoë <3', mode: 'arena', score: 12450, wave: 7, seed: 42, date: '2026-03-01T18:30:00.000Z' },
      { name: '', mode: 'deep', score: 300, wave: 1, seed: 7, date: '2026-03-02T09:00:00.000Z' },
    ]);
    expect(milestones.value.reached).toEqual([{ id: 'first-wave', date: '2026-03-01T18:31:10.000Z' }]);
  });
});
