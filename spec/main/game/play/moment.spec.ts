import type { ContactEvent } from 'kollision';
import { World } from 'kollision/engine';
import { engageAutopilot, GAME_MODES } from 'kollision/plugins';
import { TestGame } from 'kollision/testing';
import { momentAsScene } from '../../../../src/main/game/play/moment.js';
import { hostOptions } from '../../../../src/main/game/play/setup.js';
import { loadScene, readScene, toSceneEvent } from '../../../../src/scene/index.js';

const line = (type: string, time: number, ...ids: (string | null)[]) =>
  `${type} ${ids.map(String).sort()} ${(time + 1).toFixed(7)}`;

function firstStepOf(text: string, dt: number) {
  const world = new World();
  const loaded = loadScene(world, readScene(text));
  return [...world.step(dt)]
    .map((contact) => toSceneEvent(loaded, contact))
    .map(({ type, time, a, b }) => line(type, time, a, b));
}

describe('a game’s moment as a scene', () => {
  for (const mode of GAME_MODES) {
    it(`reproduces the next step’s contacts, and leaves the game as it was (${mode})`, () => {
      const setup = { mode, seed: 5, plugins: [] };
      const [host, undisturbed] = [0, 1].map(() => new TestGame({ ...hostOptions(setup), record: false }));
      [host, undisturbed].forEach(engageAutopilot);
      const { game } = host;
      let heard: ContactEvent[] = [];
      for (const listen of [game.on, game.onEnter, game.onExit]) {
        listen('any', 'any', (event) => event.self.id > event.other.id && heard.push(event));
      }

      let compared = 0;
      while (compared < 60 && game.step < 3000) {
        const { time, step } = game;
        const scene = momentAsScene(host.describe(), setup, step);
        const present = new Set(game.bodies('any').map(({ id }) => id));
        heard = [];
        host.step();
        // A body that a handler removed says its exits in the next step, but is in no scene.
        heard = heard.filter(
          ({ type, self, other }) => type !== 'exit' || (present.has(self.id) && present.has(other.id)),
        );
        if (heard.length === 0) continue;
        const expected = heard.map(({ type, self, other, time: at }) =>
          line(type, at - time, ...[self, other].map(({ kind, id }) => (kind === 'bounds' ? null : `${kind}-${id}`))),
        );
        expect(firstStepOf(scene, game.dt).sort()).withContext(`after step ${step}`).toEqual(expected.sort());
        compared++;
      }
      expect(compared).toBe(60);
      undisturbed.step(game.step);
      expect(host.stateHash()).toBe(undisturbed.stateHash());
    });
  }
});
