import { definePlugin } from 'kollision';
import {
  bufferCount,
  debounceTime,
  delay,
  interval,
  map,
  merge,
  takeUntil,
  throttleTime,
  toArray,
  type Observable,
} from 'rxjs';
import { along, bouncy, crash, toyGame } from '../support/toys.js';

describe('A stream', () => {
  it('works with RxJS operators', () => {
    const test = toyGame([bouncy]);
    const batches: number[] = [];
    test.game.subscribe(test.game.hits$('marble', 'slab').pipe(bufferCount(5)), (hits) => batches.push(hits.length));
    for (let i = 0; i < 12; i++) crash(test.game);
    test.step();
    expect(batches).toEqual([5, 5]);
  });

  it('tells of spawns, removals, game events and updates', () => {
    const test = toyGame();
    const { game } = test;
    const heard: unknown[] = [];
    const all = merge(
      game.spawns$('hard').pipe(map(({ kind }) => kind)),
      game.removals$('marble').pipe(map(({ cause }) => cause)),
      game.events$('chime'),
      game.updates$,
    );
    game.subscribe(all, (value) => heard.push(value));
    game.spawn('zone', along(0));
    game.spawn('marble', { ...along(0), lifetime: 0.001 });
    game.emit('chime', { pitch: 3 });
    test.step();
    expect(heard).toEqual(['marble', { pitch: 3 }, 'lifetime', 1 / 60]);
  });

  it('for one body completes after its last exit', () => {
    const test = toyGame();
    const { game } = test;
    game.rule('marble', 'zone', { response: 'pass' });
    game.spawn('zone', along(0));
    const marble = game.spawn('marble', along(0));
    let types: string[] = [];
    game.subscribe(merge(game.enters$(marble), game.exits$(marble)).pipe(toArray()), (events) => {
      types = events.map(({ type }) => type);
    });
    test.step();
    marble.destroy();
    test.step();
    expect(types).toEqual(['enter', 'exit']);

    const complete = jasmine.createSpy();
    game.hits$(marble).subscribe({ complete });
    expect(complete).toHaveBeenCalledTimes(1);
  });

  it('ends without completing when its plugin is removed', () => {
    const observer = jasmine.createSpyObj<{ next(): void; complete(): void }>(['next', 'complete']);
    const listener = definePlugin('listener', (game) => {
      game.hits$('marble').pipe(bufferCount(5)).subscribe(observer);
      game.subscribe(interval(100, game.scheduler), observer.next);
    });
    const test = toyGame([bouncy, listener]);
    crash(test.game);
    test.step();
    test.remove('listener');
    for (let i = 0; i < 5; i++) crash(test.game);
    test.run(1);
    expect(observer.next).not.toHaveBeenCalled();
    expect(observer.complete).not.toHaveBeenCalled();
  });

  it('completes when the game is disposed', () => {
    const test = toyGame();
    const { game } = test;
    const streams: Observable<unknown>[] = [
      game.hits$('any'),
      game.updates$,
      test.errors$,
      test.steps$,
      test.effects$,
      test.sounds$,
    ];
    const complete = jasmine.createSpy();
    for (const stream of streams) stream.subscribe({ complete });
    test.dispose();
    expect(complete).toHaveBeenCalledTimes(streams.length);
  });
});

describe('The game’s scheduler', () => {
  it('delays in game time', () => {
    const test = toyGame();
    const { game } = test;
    const steps: number[] = [];
    game.subscribe(game.events$('chime').pipe(delay(500, game.scheduler)), () => steps.push(game.step));
    test.step(7);
    game.emit('chime', { pitch: 1 });
    test.run(2);
    expect(steps).toEqual([37]);
  });

  it('throttles in game time', () => {
    const test = toyGame();
    const { game } = test;
    const steps: number[] = [];
    game.subscribe(game.updates$.pipe(throttleTime(250, game.scheduler)), () => steps.push(game.step));
    test.run(1);
    expect(steps).toEqual([1, 16, 31, 46]);
  });

  it('never runs backwards, though timers ring after the step’s contacts', () => {
    const test = toyGame([bouncy]);
    const { game } = test;
    const times: number[] = [];
    const sources = [game.hits$('marble'), interval(7, game.scheduler), interval(1000 / 60 + 1e-3, game.scheduler)];
    game.subscribe(merge(...sources, game.updates$), () => times.push(game.scheduler.now()));
    game.onUpdate(() => crash(game));
    test.step(10);
    expect(test.hits('marble')).toHaveSize(9);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
  });

  it('debounces to the step in which the quiet time ends', () => {
    for (const quiet of [20, 33, 34, 50, 100]) {
      const test = toyGame();
      const { game } = test;
      const steps: number[] = [];
      game.subscribe(game.events$('chime').pipe(debounceTime(quiet, game.scheduler)), () => steps.push(game.step));
      for (let pitch = 0; pitch < 5; pitch++) {
        test.step();
        game.emit('chime', { pitch });
      }
      test.run(1);
      expect(steps).toEqual([5 + Math.ceil((quiet * 60) / 1000)]);
    }
  });

  it('keeps an interval from drifting, until it is stopped', () => {
    const test = toyGame();
    const { game } = test;
    let ticks = 0;
    game.subscribe(interval(25, game.scheduler).pipe(takeUntil(game.events$('chime'))), () => ticks++);
    test.run(10);
    game.emit('chime', { pitch: 1 });
    test.run(1);
    expect(ticks).toBe(400);
  });
});
