import { definePlugin, vec3, type Game, type Plugin, type Sound } from 'kollision';
import { along, toyGame } from '../support/toys.js';

describe('Plugins', () => {
  it('hear a game event before `emit` returns', () => {
    const pitches: number[] = [];
    const { game } = toyGame([definePlugin('ear', (own) => own.onEvent('chime', ({ pitch }) => pitches.push(pitch)))]);
    game.emit('chime', { pitch: 440 });
    expect(pitches).toEqual([440]);
  });

  it('share tables, whose rows go with the plugin that added them', () => {
    const adding = (key: string, worth: number) =>
      definePlugin(key, (game) => game.table('prizes').add(key, { worth }));
    const test = toyGame([adding('cup', 1), adding('medal', 2)]);
    const prizes = test.game.table('prizes');
    expect(prizes.values()).toEqual([{ worth: 1 }, { worth: 2 }]);
    test.remove('cup');
    expect(prizes.entries()).toEqual([['medal', { worth: 2 }]]);
    expect(prizes.get('cup')).toBeUndefined();
  });

  it('are told which service is missing', () => {
    const user = definePlugin('user', (game) => game.use('counter'));
    expect(() => toyGame([user])).toThrowError(/"user" could not be installed: no plugin provides .*"counter"/);
  });

  it('each have random numbers of their own, fixed by the seed and their name', () => {
    function firstDraw(name: string, seed: number, ...others: Plugin[]) {
      let draw = NaN;
      toyGame([...others, definePlugin(name, (game) => (draw = game.random.next()))], { seed });
      return draw;
    }
    const greedy = definePlugin('greedy', (game) => game.random.next());
    expect(firstDraw('a', 1, greedy)).toBe(firstDraw('a', 1));
    expect(new Set([firstDraw('a', 1), firstDraw('a', 2), firstDraw('b', 1)]).size).toBe(3);
  });

  it('each have HUD entries and markers of their own', () => {
    const games: Game[] = [];
    const test = toyGame(['one', 'two'].map((name) => definePlugin(name, (game) => games.push(game))));
    for (const game of games) game.hud('title', { type: 'text', text: 'old' });
    games[0].hud('title', { type: 'text', text: 'new' });
    games[1].marker('spot', { type: 'lead', at: vec3(1, 2, 3) });
    expect([...test.hud.keys(), ...test.markers.keys()]).toEqual(['one/title', 'two/title', 'two/spot']);
    games[1].hud('title', undefined);
    expect([...test.hud.values()]).toEqual([{ type: 'text', text: 'new' }]);
  });

  it('say what is seen and heard as data', () => {
    const test = toyGame();
    const beep: Sound = [{ wave: 'sine', frequency: 440, seconds: 0.1 }];
    const marble = test.game.spawn('marble', { ...along(0), look: { glow: 1 } });
    marble.restyle({ opacity: 0.5, color: undefined });
    test.game.follow(marble);
    test.game.effect({ type: 'shake', strength: 1 });
    test.game.sound(beep, { volume: 0.5 });
    expect(test.followed?.look).toEqual({ color: 0xff0000, glow: 1, opacity: 0.5 });
    expect(test.effects).toEqual([{ type: 'shake', strength: 1 }]);
    expect(test.sounds).toEqual([{ sound: beep, volume: 0.5 }]);
  });

  it('declare actions with their key bindings', () => {
    const test = toyGame([definePlugin('legs', (game) => game.action('jump', { label: 'Jump', keys: ['Space'] }))]);
    expect(test.actions).toEqual([{ name: 'jump', plugin: 'legs', label: 'Jump', keys: ['Space'] }]);
  });
});
