import { spawnSync } from 'node:child_process';
import type { Page } from 'playwright-core';
import { readScene } from '../../src/scene/index.js';
import { clock, DESKTOP, drag, facts, field, idle, middle, opened, pickFile, picture } from './lab-page.js';
import { press, row, saved, scrubTo } from './lab-page.js';
import { useSite } from './support/index.js';

const shapes = [{ type: 'sphere', radius: 0.5 }];
const RALLY = {
  version: 1,
  title: 'Rally',
  duration: 4,
  planar: true,
  bounds: { min: [-5, -5, -1], max: [5, 5, 1] },
  bodies: [
    { id: 'cue', position: [0, 0], velocity: [4, 0], shapes },
    { id: 'red', position: [3.1, 0], shapes },
  ],
};

function refusalOfSimulate(text: string) {
  const { stdout } = spawnSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', 'simulate', '-'], {
    input: text,
  });
  return (JSON.parse(String(stdout)) as { error: string }).error;
}

const events = (page: Page) => page.getByRole('list', { name: 'Events' }).getByRole('button');

describe("the Lab's tools", () => {
  const site = useSite();
  async function open(scene: typeof RALLY = RALLY) {
    const { page } = await site.open('lab.html', DESKTOP);
    await idle(page);
    await pickFile(page, 'rally.json', JSON.stringify(scene));
    await opened(page, scene.title);
    return page;
  }

  it('step to a contact, scrub back, and jump to an event from the list [quick]', async () => {
    const page = await open();
    const start = await picture(page);
    await press(page, 'Next contact');
    expect(await facts(page, 'Selected contact')).toEqual(
      jasmine.objectContaining({
        Time: '0.525 s',
        From: 'cue',
        To: 'red',
        Point: '2.6, 0, 0',
        Normal: '1, 0, 0',
        Impulse: '4',
      }),
    );
    await page.keyboard.press('n');
    await idle(page);
    expect((await facts(page, 'Selected contact')).To).toBe('the bounds');

    await field(page, 'Body').selectOption('cue');
    await scrubTo(page, 3);
    await scrubTo(page, 0.25);
    expect(await field(page, 'Position x').inputValue()).toBe('1');
    expect(await row(page, 'Hits')).toEqual(['0']);
    expect((await facts(page, 'Selected body'))['Will meet']).toContain('red at 0.525 s');

    await events(page).nth(2).click();
    await idle(page);
    expect(await clock(page)).toContain('1.2250 s');
    expect(await row(page, 'Hits')).toEqual(['3']);
    await field(page, 'Body').selectOption('No body');
    await press(page, 'Rewind');
    expect((await picture(page)).equals(start)).toBeTrue();
  });

  it('drag a body and its velocity, take a typed number, undo, and save', async () => {
    const page = await open();
    const centre = await middle(page);
    const metre = centre.height / 10.6;
    await drag(page, centre, 0, -2 * metre);
    // The arrow is a tenth of the view's diagonal long.
    const tip = { x: centre.x + 1.43 * metre, y: centre.y - 2 * metre };
    await drag(page, tip, -1.43 * metre, 1.43 * metre);
    await page.mouse.click(centre.x + 3.1 * metre, centre.y);
    await field(page, 'Velocity y').fill('-2.5');
    await field(page, 'Velocity y').blur();
    await field(page, 'Position x').fill('4');
    await field(page, 'Position x').blur();
    await press(page, 'Undo');

    const { name, text } = await saved(page);
    const [cue, red] = readScene(text).bodies;
    expect(name).toBe('rally.json');
    expect(
      [cue.position.x, cue.position.y, cue.velocity!.x, cue.velocity!.y].map((value) => Math.round(value) + 0),
    ).toEqual([0, 2, 0, -4]);
    expect([red.position.x, red.velocity!.y]).toEqual([3.1, -2.5]);
  });

  it('pan, zoom and orbit without touching the scene', async () => {
    const page = await open();
    const centre = await middle(page);
    const empty = { x: centre.x - 100, y: centre.y + 100 };
    const pictures = [await picture(page)];
    await drag(page, empty, 60, 20);
    pictures.push(await picture(page));
    await page.mouse.wheel(0, -300);
    pictures.push(await picture(page));
    await drag(page, empty, 50, -120, 'right');
    pictures.push(await picture(page));
    expect(new Set(pictures.map((one) => one.toString('base64'))).size).toBe(4);
    expect(await field(page, 'Tilt (°)').inputValue()).toBe('41');
    expect(await page.getByText('Undo').isEnabled()).toBeFalse();
    await press(page, 'Reset view');
    expect((await picture(page)).equals(pictures[0])).toBeTrue();
  });

  it("answer a bad file with simulate's message, and keep the open scene at its moment", async () => {
    const page = await open();
    await press(page, 'Next contact');
    const good = JSON.stringify(RALLY);
    for (const [index, bad] of [
      good.slice(0, 90),
      good.replace('velocity', 'velocty'),
      good.replace('0.5', '-1'),
    ].entries()) {
      await pickFile(page, `bad-${index}.json`, bad);
      await page.getByText(`bad-${index}.json cannot be opened`).waitFor();
      expect(await page.locator('#problem-text').textContent()).toBe(refusalOfSimulate(bad));
    }
    await press(page, 'Dismiss');
    expect(await clock(page)).toContain('0.5250 s');
    expect(readScene((await saved(page)).text)).toEqual(readScene(good));
  });

  it('open a dropped UTF-16 file, whose title and ids stay text', async () => {
    const page = await open();
    const [title, id] = ['<h2>Big</h2> & <b>bold</b>', '<b>cue</b>'];
    const text = JSON.stringify({ ...RALLY, title, bodies: [{ ...RALLY.bodies[0], id, kind: id }, RALLY.bodies[1]] });
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], 'marked-up.json'));
        return transfer;
      },
      [...Buffer.from(`\ufeff${text}`, 'utf16le')],
    );
    await page.dispatchEvent('main', 'drop', { dataTransfer });
    await opened(page, title);
    await field(page, 'Body').selectOption(id);
    await press(page, 'Next contact');
    expect(await events(page).first().innerText()).toBe(`0.5250 hit ${id} · red`);
    expect(await field(page, 'Kind').inputValue()).toBe(id);
    expect(await page.locator('b').count()).toBe(0);
    expect((await saved(page)).name).toBe('h2-big-h2-b-bold-b.json');
  });

  it('say so when the worker cannot start or crashes, and start again without a reload', async () => {
    const failing = `
      const Real = Worker;
      window.missing = true;
      window.Worker = function (url, options) { return new Real(window.missing ? 'missing.js' : url, options); };
      Worker.prototype = Real.prototype;`;
    const { page, errors } = await site.open('lab.html', { ...DESKTOP, prepare: (tab) => tab.addInitScript(failing) });
    await page.getByRole('alert').getByText('The collision worker could not start').waitFor();
    await page.evaluate('window.missing = false');
    await press(page, 'Start again');
    await press(page, 'Next contact');
    expect(await row(page, 'Hits')).toEqual(['0', '1', '1']);
    expect(await events(page).count()).toBe(1);

    await page.workers().at(-1)!.evaluate("setTimeout(() => { throw new Error('out of luck'); })");
    await page.getByRole('alert').getByText('out of luck').waitFor();
    await press(page, 'Start again');
    await press(page, 'Next frame');
    expect(await clock(page)).toContain('frame 1');
    errors.splice(0);
  });
});
