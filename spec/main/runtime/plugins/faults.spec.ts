import { definePlugin, vec3, type Game } from 'kollision';
import { delay, map, merge } from 'rxjs';
import { PluginHost } from '../../../../src/main/runtime/plugin-host.js';
import { World } from '../../../../src/engine.js';
import { until } from '../support/expectations.js';
import { bouncy, crash, toyGame } from '../support/toys.js';

function boom(): never {
  throw new Error('boom');
}

const hits$ = (game: Game) => game.hits$('marble', 'slab');

/** Each goes wrong once for each crash. */
const WAYS: Record<string, (game: Game) => unknown> = {
  'a contact handler': (game) => game.on('marble', 'slab', boom),
  'a spawn handler': (game) => game.onSpawn('marble', boom),
  'a timer': (game) => game.on('marble', 'slab', () => game.after(0, boom)),
  'an answer’s callback': (game) => game.on('marble', 'slab', () => game.query.nearest({ point: vec3(0, 0) }, boom)),
  'a subscriber': (game) => game.subscribe(hits$(game), boom),
  'a bare subscriber': (game) => hits$(game).subscribe(boom),
  'an operator': (game) => game.subscribe(hits$(game).pipe(map(boom))),
  'an operator with a bare subscriber': (game) => hits$(game).pipe(map(boom)).subscribe(),
  'an operator after a delay': (game) => game.subscribe(hits$(game).pipe(delay(10, game.scheduler), map(boom))),
  'merged streams': (game) => game.subscribe(merge(hits$(game), game.events$('chime')).pipe(map(boom))),
};

describe('An error', () => {
  for (const [way, setup] of Object.entries(WAYS)) {
    it(`in ${way} is reported under its plugin’s name each time, and the others still hear`, () => {
      const heard = jasmine.createSpy();
      const bystander = definePlugin('bystander', (game) => game.on('marble', 'slab', heard));
      const test = toyGame([bouncy, definePlugin('clumsy', setup), bystander], { tolerateFaults: true });
      for (let round = 0; round < 2; round++) {
        crash(test.game);
        test.step(3);
      }
      const fault = jasmine.objectContaining({ plugin: 'clumsy', message: 'Plugin "clumsy": boom' });
      expect(test.faults).toEqual([fault, fault]);
      expect(heard).toHaveBeenCalledTimes(2);
    });
  }

  it('in a game event’s handler is its own plugin’s, and does not reach the sender', () => {
    const clumsy = definePlugin('clumsy', (game) => game.onEvent('chime', boom));
    const test = toyGame([clumsy], { tolerateFaults: true });
    test.game.emit('chime', { pitch: 1 });
    expect(test.faults.map(({ plugin }) => plugin)).toEqual(['clumsy']);
  });

  it('in an async handler is reported too', async () => {
    const clumsy = definePlugin('clumsy', (game) => game.onUpdate((() => Promise.reject(new Error('late'))) as never));
    const test = toyGame([clumsy], { tolerateFaults: true });
    test.step();
    await until(() => test.faults.length > 0);
    expect(test.faults[0].message).toBe('Plugin "clumsy": late');
  });

  it('in `onDispose` does not stop the removal', () => {
    const clumsy = definePlugin('clumsy', (game) => {
      crash(game);
      game.onDispose(boom);
    });
    const test = toyGame([clumsy], { tolerateFaults: true });
    test.remove('clumsy');
    expect([test.faults.length, test.game.bodies().length]).toEqual([1, 0]);
  });

  it('in the input source leaves that step without input', () => {
    const test = toyGame([], { tolerateFaults: true, input: () => ({ actions: { jump: NaN } }) });
    test.step();
    expect(test.faults[0].message).toContain('input.actions.jump must be a finite number');
    expect(test.game.input.value('jump')).toBe(0);
  });

  it('goes to the console while nobody listens to `errors$`', () => {
    class BareHost extends PluginHost {
      constructor() {
        super(new World(), {});
      }
    }
    const logged = spyOn(console, 'error');
    const host = new BareHost();
    host.install(definePlugin('clumsy', (game) => game.onEvent('chime', boom)));
    host.game.emit('chime', { pitch: 1 });
    expect(logged).toHaveBeenCalledOnceWith('Plugin "clumsy": boom', jasmine.any(Error));
  });
});
