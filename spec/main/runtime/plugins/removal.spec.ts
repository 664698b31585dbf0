import { definePlugin, vec3, type Game } from 'kollision';
import { along, bouncy, crash, toyGame } from '../support/toys.js';

describe('Removing a plugin', () => {
  it('undoes all that it did', () => {
    const called = jasmine.createSpy();
    const farewell = jasmine.createSpy();
    const busy = definePlugin('busy', (game) => {
      game.configure({ planar: true });
      game.kind('novelty', { shapes: [{ type: 'point' }] });
      game.rule('marble', 'slab', { response: 'pass', remove: ['marble'] });
      game.follow(game.spawn('zone', along(500)));
      game.on('any', 'any', called);
      game.onEvent('chime', called);
      game.onSpawn('slab', called);
      game.onUpdate(called);
      game.after(0.1, called);
      game.every(0.1, called);
      game.query.nearest({ point: vec3(0, 0, 0) }, called);
      game.provide('counter', { count: 1 });
      game.table('prizes').add('cup', { worth: 1 });
      game.action('jump', { label: 'Jump' });
      game.hud('title', { type: 'text', text: 'Busy' });
      game.marker('spot', { type: 'target', at: vec3(0, 0, 0) });
      game.onDispose(farewell);
    });
    const test = toyGame([bouncy]);
    const { game } = test;
    const picture = () => ({
      world: game.world,
      rules: test.describe().settings.rules,
      bodies: test.describe().bodies,
      shared: [game.find('counter'), game.table('prizes').keys(), test.actions],
      shown: [test.hud.size, test.markers.size, test.followed],
    });
    const before = picture();
    test.install(busy);
    game.spawn('novelty', along(600));
    expect(picture()).not.toEqual(before);

    test.remove('busy');
    expect(picture()).toEqual(before);
    expect(test.removals().map(({ body, cause }) => [body.kind, cause])).toEqual([
      ['zone', 'plugin'],
      ['novelty', 'plugin'],
    ]);
    expect(() => game.spawn('novelty', along(0))).toThrowError(/"novelty" is not defined/);
    crash(game);
    game.emit('chime', { pitch: 1 });
    test.run(1);
    expect(test.hits('marble', 'slab')[0].impulse).toBeGreaterThan(0);
    expect(called).not.toHaveBeenCalled();
    expect(farewell).toHaveBeenCalledTimes(1);
  });

  it('is refused while another needs it, naming both', () => {
    const test = toyGame([bouncy]);
    expect(() => test.remove('toys')).toThrowError(/"toys" cannot be removed, because plugin "bouncy" needs it/);
    test.remove('toys', 'bouncy');
    expect(test.plugins).toEqual([]);
  });

  it('is safe from its own handler, and the others hear the rest of the step', () => {
    const quit = jasmine.createSpy().and.callFake(() => test.remove('quitter'));
    const quitter = definePlugin('quitter', (game) => {
      crash(game);
      crash(game);
      game.on('marble', 'slab', quit);
    });
    const test = toyGame([bouncy, quitter]);
    test.step(2);
    expect(quit).toHaveBeenCalledTimes(1);
    expect(test.hits('marble', 'slab').length).toBe(2);
    expect(test.describe().bodies).toEqual([]);
  });

  it('leaves its `game` powerless', () => {
    const kept: Game[] = [];
    const test = toyGame([definePlugin('ghost', (game) => kept.push(game))]);
    test.remove('ghost');
    const [ghost] = kept;
    const called = jasmine.createSpy();
    ghost.onUpdate(called);
    ghost.after(0, called);
    ghost.hud('boo', { type: 'text', text: 'Boo' });
    ghost.emit('chime', { pitch: 1 });
    expect(() => ghost.spawn('marble', along(0))).toThrowError(/"ghost" has been removed/);
    test.step(2);
    expect(called).not.toHaveBeenCalled();
    expect([test.hud.size, test.events('chime').length]).toEqual([0, 0]);
  });
});
