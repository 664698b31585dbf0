import { vec3 } from 'kollision';
import { Coach } from '../../../../src/main/game/play/coach.js';
import { lessonsFor } from '../../../../src/main/game/play/lessons.js';
import { emptyField } from '../../../plugins/fixture.js';
import { MemoryStore } from '../storage/memory-store.js';

function start(store: MemoryStore) {
  const { test, game } = emptyField();
  const coach = new Coach(game, lessonsFor(test, 'arena'), store.open().settings);
  const after = (seconds: number) => {
    test.run(seconds);
    return coach.lesson?.id;
  };
  const dropBomb = () => game.use('items').spawn({ type: 'bomb', position: vec3(0, 20) });
  return { test, after, dropBomb };
}

describe('the coach', () => {
  it('waits for flying and then firing, explains a pickup when it is near, and repeats nothing in the next game', () => {
    const store = new MemoryStore();
    const { test, after, dropBomb } = start(store);
    expect(after(6)).toBe('fly arena');
    test.hold('yaw');
    expect(after(1)).toBe('fire arena');
    test.press('fire');
    expect(after(1)).toBeUndefined();
    const bomb = dropBomb();
    expect(after(1)).toBe('item bomb');
    expect([...test.markers.values()].filter((marker) => 'at' in marker && marker.at === bomb).length).toBe(2);
    expect(after(5)).toBeUndefined();

    const next = start(store);
    next.dropBomb();
    expect(next.after(1)).toBeUndefined();
  });

  it('says nothing with the hints off', () => {
    expect(
      start(new MemoryStore({ 'kollision.settings': '{"version":1,"showControls":false}' })).after(1),
    ).toBeUndefined();
  });

  it('changes nothing in the game', () => {
    const [coached, plain] = [start(new MemoryStore()).test, emptyField().test];
    for (const test of [coached, plain]) {
      test.hold('fire');
      test.run(1);
    }
    expect(coached.stateHash()).toBe(plain.stateHash());
  });
});
