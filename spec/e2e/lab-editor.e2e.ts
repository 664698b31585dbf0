import type { Page } from 'playwright-core';
import { readScene } from '../../src/scene/index.js';
import { clock, DESKTOP, facts, field, idle, opened, pickFile, press, saved, type } from './lab-page.js';
import { useSite } from './support/index.js';

const shapes = [{ type: 'sphere', radius: 0.5 }];
const FAR = {
  version: 1,
  title: 'Far out',
  duration: 600,
  bodies: [
    { id: 'cue', position: [12345.27, 20000.65], velocity: [4, 0], shapes },
    { id: 'near', position: [12348.27, 20000.65], shapes },
    { id: 'pod', position: [12345.27, 20002], attachedTo: 'cue', shapes },
  ],
};

const sceneOf = async (page: Page) => readScene((await saved(page)).text);
const ids = (page: Page) => field(page, 'Body').locator('option').allTextContents();

describe("the Lab's editor", () => {
  const site = useSite();
  async function open() {
    const { page } = await site.open('lab.html', DESKTOP);
    await idle(page);
    await pickFile(page, 'far.json', JSON.stringify(FAR));
    await opened(page, FAR.title);
    await field(page, 'Body').selectOption('cue');
    return page;
  }

  it('stores the number that was typed, or says why not, and keeps it through a reload and the game', async () => {
    const page = await open();
    await type(page, 'Restitution', '0,8');
    await type(page, 'Velocity x', '1,5');
    await type(page, 'Turn (°) y', '112.5');
    await type(page, 'Mass', '2');
    for (const bad of ['0', '-3', 'heavy']) {
      await type(page, 'Mass', bad);
      expect(await page.locator('.field .refusal:visible').innerText()).toContain(bad);
      expect(await field(page, 'Mass').inputValue()).toBe('2');
    }
    await field(page, 'Body').selectOption('pod');
    await page.getByText('It moves with cue.').first().waitFor();
    expect(await field(page, 'Velocity x').isDisabled()).toBeTrue();

    await page.getByRole('link', { name: 'Play the game' }).click();
    await page.locator('#play-arena').waitFor();
    await page.goBack();
    await opened(page, FAR.title);
    await page.reload();
    await opened(page, FAR.title);
    await field(page, 'Body').selectOption('cue');
    await page.getByRole('link', { name: `${FAR.title} •` }).waitFor();
    expect(await field(page, 'Turn (°) y').inputValue()).toBe('112.5');
    const [{ restitution, velocity, mass }] = (await sceneOf(page)).bodies;
    expect([restitution, velocity!.x, mass]).toEqual([0.8, 1.5, 2]);
  });

  it('adds, copies and deletes, and goes back and forth through that by keys', async () => {
    const page = await open();
    const key = async (name: string) => {
      await page.keyboard.press(name);
      await idle(page);
      return (await ids(page)).slice(1).join();
    };
    expect(await key('Delete')).toBe('near');
    await field(page, 'Shape of a new body').selectOption('box');
    await press(page, 'Add body');
    expect(await key('Control+d')).toBe('near,box,box 2');
    expect([await key('Control+z'), await key('Control+z'), await key('Control+z')]).toEqual([
      'near,box',
      'near',
      'cue,near,pod',
    ]);
    expect(await key('Control+Shift+Z')).toBe('near');

    page.once('dialog', (dialog) => void dialog.accept());
    await press(page, 'Close this scene');
    await opened(page, 'Head on');
    expect(await page.getByRole('link', { name: 'Your scenes' }).count()).toBe(0);
  });

  it('leaves the keys to the transport after a click or a choice, and Space to a button that was tabbed to', async () => {
    const page = await open();
    await field(page, 'Body').press('n');
    await idle(page);
    expect(await field(page, 'Body').inputValue()).toBe('cue');
    expect((await facts(page, 'Selected contact')).Point).toBe('12347.77, 20000.65, 0');

    await press(page, 'Rewind');
    await page.keyboard.press('Space');
    await press(page, 'Pause');
    await press(page, 'Rewind');
    for (let button = 0; button < 3; button++) await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Space');
    await idle(page);
    expect(await clock(page)).toBe('0.0167 s · frame 1');
  });
});
