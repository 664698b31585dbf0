import { definePlugin, type Game, type Host } from 'kollision';
import { along, bouncy, crash, toyGame, toys } from '../support/toys.js';

const names = (host: Host) => host.plugins.map(({ name }) => name);
const idle = (name: string, ...needs: string[]) => definePlugin(name, { needs }, () => undefined);

describe('Installing', () => {
  it('puts each plugin after those that it needs', () => {
    expect(names(toyGame([idle('c', 'b'), idle('d'), idle('b', 'toys')]))).toEqual(['toys', 'b', 'c', 'd']);
  });

  it('refuses a name twice', () => {
    expect(() => toyGame([idle('twin'), idle('twin')])).toThrowError('Two plugins are named "twin".');
    expect(() => toyGame().install(toys)).toThrowError(/Two plugins are named "toys"/);
    expect(() => toyGame([idle('host')])).toThrowError(/cannot be named "host"/);
  });

  it('names both plugins of a missing dependency, and all of a circle', () => {
    expect(() => toyGame([idle('cart', 'horse')])).toThrowError(/"cart" needs plugin "horse"/);
    expect(() => toyGame([idle('hen', 'egg'), idle('egg', 'hen')])).toThrowError(/"hen" needs "egg" needs "hen"/);
  });

  const definitions: Record<string, (game: Game) => unknown> = {
    kind: (game) => game.kind('novelty'),
    action: (game) => game.action('jump', { label: 'Jump' }),
    service: (game) => game.provide('counter', { count: 0 }),
    row: (game) => game.table('prizes').add('cup', { worth: 1 }),
  };
  for (const [noun, define] of Object.entries(definitions)) {
    it(`names both plugins that define the same ${noun}`, () => {
      expect(() => toyGame([definePlugin('one', define), definePlugin('two', define)])).toThrowError(
        new RegExp(`"one" and "two" both define the .*${noun}`),
      );
    });
  }

  it('lets plugins of one install name each other’s kinds in any order, but no unknown one', () => {
    const user = definePlugin('user', (game) => game.rule('novelty', 'marble', { response: 'bounce' }));
    const maker = definePlugin('maker', (game) => game.kind('novelty'));
    expect(names(toyGame([user, maker]))).toEqual(['toys', 'user', 'maker']);
    expect(() => toyGame([user])).toThrowError(/Plugin "user" could not be installed: .*"novelty"/);
  });

  it('installs none, and leaves no trace, if one fails', () => {
    const test = toyGame();
    const spawner = definePlugin('spawner', (game) => game.spawn('marble', along(0)));
    const broken = definePlugin('broken', () => {
      throw new Error('no fuel');
    });
    expect(() => test.install(bouncy, spawner, broken)).toThrowError('Plugin "broken" could not be installed: no fuel');
    expect(names(test)).toEqual(['toys']);
    expect(test.describe().bodies).toEqual([]);
    expect(test.describe().settings.rules).toEqual([]);
  });

  it('refuses a setup that is async', () => {
    expect(() => toyGame([definePlugin('slow', () => Promise.resolve() as never)])).toThrowError(/"slow".*async/);
  });

  it('works while the game runs, also from a handler', () => {
    const test = toyGame();
    test.game.after(0.5, () => test.install(bouncy));
    test.run(1);
    const { marble } = crash(test.game);
    test.step();
    expect(marble.velocity.x).toBeCloseTo(-60, 9);
  });
});

describe('Replacing', () => {
  const version = (count: number) =>
    definePlugin('base', (game) => {
      game.provide('counter', { count });
      game.spawn('marble', along(count));
    });

  it('swaps a plugin, restarts its dependants and leaves the others alone', () => {
    const seen: number[] = [];
    const dependant = definePlugin('dependant', { needs: ['base'] }, (game) => seen.push(game.use('counter').count));
    const test = toyGame([version(1), dependant]);
    const bystander = test.game.spawn('slab', along(50));
    test.step(3);
    test.replace(version(2));
    expect(seen).toEqual([1, 2]);
    expect(test.game.bodies('marble').map(({ position }) => position.x)).toEqual([2]);
    expect(bystander.alive).toBeTrue();
  });

  it('puts the old one back if the new one fails', () => {
    const test = toyGame([version(1)]);
    const broken = definePlugin('base', (game) => game.spawn('marble', along(NaN)));
    expect(() => test.replace(broken)).toThrowError(/"base" could not be installed: position.x/);
    expect(test.game.use('counter').count).toBe(1);
    expect(test.describe().bodies.length).toBe(1);
  });

  it('keeps the rules and handlers that others have for its kinds', () => {
    const test = toyGame([definePlugin('rules', bouncy.setup)]);
    test.replace(definePlugin('toys', toys.setup));
    crash(test.game);
    test.step();
    expect(test.hits('marble', 'slab').length).toBe(1);
  });

  it('refuses a name that is not installed', () => {
    expect(() => toyGame().replace(idle('stranger'))).toThrowError('No plugin named "stranger" is installed.');
  });
});
