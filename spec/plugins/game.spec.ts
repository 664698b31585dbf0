import { hashText, type InputRecord } from 'kollision';
import { builtInPlugins, engageAutopilot, GAME_MODES, gameOptions, RULES_VERSION, standing } from 'kollision/plugins';
import { TestGame } from 'kollision/testing';
import { wholeGame } from './fixture.js';
import { GOLDEN, GOLDEN_SEED, GOLDEN_STEPS } from './golden.js';

const ADVICE =
  'Old replays would play out wrongly: add a row to src/plugins/kit/rules.ts, and its entry to spec/plugins/golden.ts';

describe('the whole game', () => {
  for (const mode of GAME_MODES) {
    it(`plays as its rules version says in ${mode}, and replays from the input alone [everywhere]`, () => {
      const { test, game } = wholeGame(mode, GOLDEN_SEED);
      const inputs: InputRecord[] = [];
      test.steps$.subscribe(({ input }) => inputs.push(JSON.parse(JSON.stringify(input))));
      engageAutopilot(test);
      test.step(GOLDEN_STEPS);
      expect(test.events('purchased').length).toBeGreaterThan(0);
      expect(test.stateHash()).withContext(ADVICE).toBe(GOLDEN[RULES_VERSION]?.[mode]);

      const replay = new TestGame({ ...gameOptions(mode), seed: GOLDEN_SEED, input: (step) => inputs[step - 1] });
      replay.step(GOLDEN_STEPS);
      expect(replay.stateHash()).toBe(test.stateHash());
      expect(standing(replay.game)).toEqual(standing(game));
    });
  }

  for (const mode of GAME_MODES) {
    it(`still plays as the first release did under rules 1 in ${mode}`, () => {
      const test = new TestGame({ ...gameOptions(mode, { rules: 1 }), seed: GOLDEN_SEED, record: false });
      engageAutopilot(test);
      test.step(GOLDEN_STEPS);
      expect(test.stateHash()).withContext(ADVICE).toBe(GOLDEN[1][mode]);
    });
  }

  // A minute of play meets no boss, so the tables are pinned too.
  it('has the tables that its rules version says', () => {
    const { game } = wholeGame();
    const rows = [game.table('weapons').entries(), game.table('bots').entries(), game.table('items').entries()];
    const presentation = ['look', 'sound', 'color', 'label', 'description', 'changes'];
    const text = JSON.stringify([rows, game.use('shop').offers()], (key, value) =>
      presentation.includes(key) ? undefined : value,
    );
    expect(hashText(text)).withContext(ADVICE).toBe(GOLDEN[RULES_VERSION]?.tables);
  });

  it('keeps z at exactly 0 through a minute of Arena play [slow]', () => {
    const { test, game, ship } = wholeGame('arena', 3);
    const kinds = new Set<string>();
    let strays = 0;
    engageAutopilot(test);
    game.use('bots').spawn({ type: 'hive' });
    ship.data.hull = ship.data.maxHull = 1e6;
    game.onUpdate(() => {
      for (const { kind, position, velocity } of game.bodies()) {
        kinds.add(kind);
        if (position.z !== 0 || velocity.z !== 0) strays++;
      }
    });
    test.run(60);
    expect(strays).toBe(0);
    expect([...kinds]).toEqual(jasmine.arrayContaining(['item', 'laser', 'round', 'rocket', 'missile', 'blast']));
  });

  it('goes on when any of its plugins is swapped in mid-game [slow]', () => {
    for (const plugin of builtInPlugins) {
      const { test, game } = wholeGame();
      engageAutopilot(test);
      test.run(4);
      test.replace({ ...plugin });
      const shots = test.events('fired').length;
      test.run(4);
      expect(game.bodies('player').length).withContext(plugin.name).toBe(1);
      expect(test.events('fired').length).withContext(plugin.name).toBeGreaterThan(shots);
    }
  });

  it('refuses an unknown mode', () => {
    expect(() => gameOptions('flat' as never)).toThrowError('mode must be arena, deep or caverns, but is flat');
  });
});
