import { World } from 'kollision/engine';
import type { Page } from 'playwright-core';
import { loadScene, sceneFromState } from '../../src/scene/index.js';
import { DESKTOP, facts, idle, opened, pickFile, press, row, saved } from './lab-page.js';
import { useSite } from './support/index.js';

const MAX_STEPS = 3000;

/** Steps the paused game up to a step in which something will be hit. */
async function stepToTheBrink(game: Page) {
  for (let step = 0; step < MAX_STEPS; step++) {
    const state = await game.evaluate(() =>
      window.kollision.runtime.step().then(() => window.kollision.runtime.describe()),
    );
    const world = new World();
    loadScene(world, sceneFromState(state));
    if ([...world.step(1 / 60)].some(({ impulse }) => impulse > 0)) return;
  }
  throw new Error(`Nothing bounced in ${MAX_STEPS} steps.`);
}

/** What the game's plugins hear in its next step, in the Lab's words. Both partners hear each contact. */
function nextContacts(game: Page) {
  return game.evaluate(async () => {
    const { runtime } = window.kollision;
    const { time: start } = await runtime.describe();
    const heard: { type: string; time: number; self: string; other: string; impulse: number }[] = [];
    const nameOf = ({ kind, id }: { kind: string; id: number }) => (kind === 'bounds' ? 'the bounds' : `${kind}-${id}`);
    for (const listen of ['on', 'onEnter', 'onExit'] as const) {
      runtime.game[listen]('any', 'any', ({ type, time, self, other, impulse }) => {
        const first = other.kind === 'bounds' || (self.kind !== 'bounds' && self.id < other.id);
        if (first) heard.push({ type, time: time - start, self: nameOf(self), other: nameOf(other), impulse });
      });
    }
    await runtime.step();
    return heard;
  });
}

describe('the Lab and the game', () => {
  const site = useSite();

  it("one key opens the paused game's moment, which has the next step's contacts", async () => {
    const { page: game } = await site.open('?seed=1', DESKTOP);
    await game.locator('#play-arena').click();
    await game.waitForFunction(() => window.kollision.role === 'player');
    await game.keyboard.press('p');
    await game.locator('#tools summary').waitFor();
    await game.evaluate(() => window.kollision.runtime.step(240));
    await stepToTheBrink(game);
    const step = await game.evaluate(() => window.kollision.runtime.game.step);

    const [lab] = await Promise.all([game.waitForEvent('popup'), game.keyboard.press('l')]);
    await opened(lab, `Arena, seed 1, after step ${step}`);
    const expected = await nextContacts(game);
    expect(expected.length).toBeGreaterThan(0);
    await press(lab, 'Next frame');
    expect(await row(lab, 'Events')).toEqual([String(expected.length)]);
    await press(lab, 'Rewind');
    for (const { type, time, self, other, impulse } of expected) {
      await press(lab, 'Next contact');
      const shown = await facts(lab, 'Selected contact');
      const pair = [shown.From, shown.To].map((name) => name.replace(' (removed)', ''));
      expect([shown.Event, ...pair]).toEqual([`${type} in frame 1`, self, other]);
      expect(parseFloat(shown.Time)).toBeCloseTo(time, 9);
      expect(Math.abs(Number(shown.Impulse) - impulse)).toBeLessThanOrEqual(1e-5 * impulse);
    }

    const { text } = await saved(lab);
    await lab.getByRole('link', { name: '2. Off centre' }).click();
    await opened(lab, 'Off centre');
    await lab.goBack();
    await opened(lab, `Arena, seed 1, after step ${step}`);
    await game.goto('about:blank');
    await lab.reload();
    await opened(lab, `Arena, seed 1, after step ${step}`);
    expect((await saved(lab)).text).toBe(text);

    await pickFile(lab, 'mine.json', JSON.stringify({ version: 1, title: 'Mine', duration: 1, bodies: [] }));
    await opened(lab, 'Mine');
    await lab.reload();
    await opened(lab, 'Mine');

    await lab.evaluate(() => (location.hash = 'from-game'));
    await lab.getByRole('alert').getByText('The game has not answered yet.').waitFor();
  });

  it('is linked from the title screen, and says so when the game that it came from is gone', async () => {
    const { page } = await site.open('', DESKTOP);
    await page.getByRole('link', { name: 'The Lab' }).click();
    await opened(page, 'Head on');

    const { page: orphan } = await site.open('lab.html#from-game', DESKTOP);
    await orphan.getByRole('alert').getByText('no longer open').waitFor();
    await idle(orphan);
    expect(await row(orphan, 'Hits')).toEqual(['0', '0', '0']);
  });
});
