import { vec3 } from 'kollision';
import { along, bouncy, crash, dart, toyGame } from '../support/toys.js';

describe('The order of a step', () => {
  it('is contacts, removals, answers, timers, choices, updates', () => {
    const test = toyGame();
    const { game } = test;
    const order: string[] = [];
    test.steps$.subscribe(() => order.push('step'));
    game.onUpdate(() => order.push('update'));
    game.onChoice('flavour', () => order.push('choice'));
    game.after(0, () => order.push('timer'));
    game.query.nearest({ point: vec3(0, 0, 0) }, () => order.push('answer'));
    game.onRemoval('marble', () => order.push('removal'));
    game.on('marble', 'slab', () => order.push('contact'));
    game.rule('marble', 'slab', { response: 'bounce', remove: ['marble'] });
    crash(game);
    test.choose('flavour', 'mint');
    test.step();
    expect(order).toEqual(['contact', 'removal', 'answer', 'timer', 'choice', 'update', 'step']);
  });

  it('has contacts by time, and the handlers of each in the order of adding', () => {
    const test = toyGame([bouncy]);
    const { game } = test;
    const late = crash(game).marble;
    const early = crash(game).marble;
    early.setVelocity(vec3(120, 0, 0));
    const order: string[] = [];
    game.on('marble', 'slab', ({ self }) => order.push(`first ${self.id}`));
    game.on(late, 'any', () => order.push('personal'));
    game.on('slab', 'marble', ({ other }) => order.push(`last ${other.id}`));
    test.step();
    expect(order).toEqual([`first ${early.id}`, `last ${early.id}`, `first ${late.id}`, 'personal', `last ${late.id}`]);
  });

  it('tells of a spawn or removal after the event that caused it has reached everyone', () => {
    const test = toyGame([bouncy]);
    const { game } = test;
    crash(game);
    const order: string[] = [];
    game.onSpawn('zone', () => order.push('spawn'));
    game.onRemoval('marble', ({ cause }) => order.push(cause));
    game.on('marble', 'slab', ({ self }) => {
      self.destroy();
      game.spawn('zone', along(50));
    });
    game.on('marble', 'slab', ({ self }) => order.push(`alive: ${self.alive}, zones: ${game.bodies('zone').length}`));
    test.step();
    expect(order).toEqual(['alive: false, zones: 1', 'destroyed', 'spawn']);
  });

  it('lets two darts in one step both hit, and destroy their target once', () => {
    const test = toyGame();
    const { game } = test;
    game.rule('dart', 'marble', { response: 'pass', remove: ['dart'] });
    game.spawn('marble', { ...along(0), data: { dents: 4 } });
    dart(game, along(-3, 1000));
    dart(game, along(4, -1000));
    const results: unknown[] = [];
    game.on('marble', 'dart', ({ self }) => results.push([self.destroy(), self.data.dents]));
    test.step(2);
    expect(results).toEqual([
      [true, 4],
      [false, 4],
    ]);
    expect(test.removals('marble').length).toBe(1);
  });

  it('skips a handler that is taken away during an event, and one that is added', () => {
    const test = toyGame([bouncy]);
    const { game } = test;
    const skipped = jasmine.createSpy();
    const meddler = jasmine.createSpy().and.callFake(() => {
      undo();
      game.on('marble', 'slab', skipped);
    });
    game.on('marble', 'slab', meddler);
    const undo = game.on('marble', 'slab', skipped);
    crash(game);
    test.step();
    expect(meddler).toHaveBeenCalledTimes(1);
    expect(skipped).not.toHaveBeenCalled();
  });

  it('lets a loop over the bodies spawn and destroy', () => {
    const { game } = toyGame();
    for (const x of [0, 10, 20]) game.spawn('marble', along(x));
    for (const marble of game.bodies('marble')) {
      marble.destroy();
      game.spawn('marble', along(marble.position.x + 1));
    }
    expect(game.bodies('hard').map(({ position }) => position.x)).toEqual([1, 11, 21]);
  });

  it('stops handlers that set each other off without end, and says so', () => {
    const test = toyGame([], { tolerateFaults: true });
    const { game } = test;
    game.onSpawn('marble', () => game.spawn('marble', along(0)));
    game.spawn('marble', along(0));
    game.onEvent('chime', (chime) => game.emit('chime', chime));
    game.emit('chime', { pitch: 1 });
    expect(test.faults.map(({ message }) => message)).toEqual([
      jasmine.stringContaining('set each other off 1000 times'),
      jasmine.stringContaining('do handlers form a loop?'),
    ]);
  });

  it('stops them too when each sets off several more', () => {
    const test = toyGame([], { tolerateFaults: true, record: false });
    const { game } = test;
    game.onEvent('chime', (chime) => game.emit('chime', chime));
    game.onEvent('chime', (chime) => game.emit('chime', chime));
    game.emit('chime', { pitch: 1 });
    expect(test.faults[0].message).toContain('do handlers form a loop?');
    expect(test.faults.length).toBeLessThan(1000);
  });
});
