import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import type { Browser, JSHandle, Page } from 'playwright-core';
import { scaffold } from '../../../scripts/new-plugin/scaffold.js';
import { ScratchProject } from '../../scripts/scratch-project.js';
import { launchChromium, newTab } from '../support/index.js';
import { firstMatch } from './first-match.js';

const ORBS = 'src/custom-plugins/orbs.ts';

describe('Saving a plugin’s file under `npm start`', () => {
  let project: ScratchProject;
  let server: ChildProcessWithoutNullStreams;
  let browser: Browser;
  let page: Page;
  let runtime: JSHandle;
  let url: string;

  const edit = (path: string, from: string, to: string) => {
    expect(project.read(path)).toContain(from);
    project.write(path, project.read(path).replace(from, to));
  };
  const shown = (selector: string, hasText: string) => page.locator(selector, { hasText }).first().waitFor();

  beforeAll(async () => {
    project = new ScratchProject();
    const webpack = ['node_modules/webpack/bin/webpack.js', 'serve', '--env', 'page=game', '--port', '0'];
    server = spawn(process.execPath, webpack, { cwd: project.root });
    url = await firstMatch(server, /http:\/\/127\.0\.0\.1:\d+\//);
    browser = await launchChromium();
    ({ page } = await newTab(browser, { viewport: { width: 800, height: 500 } }));
    // Not the name that the server listens under.
    await page.goto(`${url.replace('127.0.0.1', 'localhost')}?seed=1&plugins=mines&renderer=canvas`, {
      timeout: 150_000,
    });
    await page.click('#play-arena');
    await page.waitForFunction('kollision.role === "player" && kollision.runtime.game.step > 0');
    runtime = await page.evaluateHandle('kollision.runtime');
    // Otherwise the ship might not live to the end of a slow run.
    await page.evaluate('kollision.runtime.speed = 0.1');
  });

  afterEach(async () => {
    const same = await runtime.evaluate((old) => old === Reflect.get(window, 'kollision').runtime);
    expect(same).withContext('the same game on the same page').toBeTrue();
  });

  afterAll(async () => {
    await browser?.close();
    if (server.kill()) await once(server, 'exit');
    project.remove();
  });

  /** Also resumes a game that a busy machine has stalled. */
  const step = () => page.evaluate('kollision.runtime.resume(), kollision.runtime.step()');
  const hudShows = async (text: string) => {
    const labels = '[...kollision.runtime.hud.values()].map((entry) => entry.label)';
    await page.waitForFunction(`kollision.runtime.step(), ${labels}.includes(${JSON.stringify(text)})`, undefined, {
      polling: 200,
    });
  };

  it('adds a new plugin to the running game', async () => {
    await scaffold(project.root, 'orbs');
    await hudShows('Orbs');
    await shown('#hud', 'Orbs');
  });

  it('swaps it in, with its bodies, and leaves the other plugins’ alone', async () => {
    const bodies = 'Object.fromEntries(kollision.runtime.game.bodies().map(({ kind, id }) => [kind, id]))';
    const before = await page.evaluate<Record<string, number>>(bodies);
    edit(ORBS, "label: 'Orbs'", "label: 'Pearls'");
    await hudShows('Pearls');
    const after = await page.evaluate<Record<string, number>>(bodies);
    expect(after.player).toBe(before.player);
    expect(after.orbsOrb).toBeGreaterThan(before.orbsOrb);
  });

  it('keeps the old one, and says why, if the new one cannot be installed', async () => {
    edit(ORBS, 'radius: 2', 'radius: -2');
    await shown('#messages', 'Plugin "orbs" could not be installed: shapes[0].radius');
    await hudShows('Pearls');
  });

  it('waits out a syntax error, and shows on screen what a handler throws', async () => {
    const failed = firstMatch(server, /ERROR in/);
    edit(ORBS, 'radius: -2', 'radius: (');
    await failed;
    project.write(
      ORBS,
      project
        .read(ORBS)
        .replace('radius: (', 'radius: 2')
        .replace('Pearls', 'Beads')
        .replace('game.every(', "game.after(0, () => { throw new Error('oops'); });\ngame.every("),
    );
    await hudShows('Beads');
    await step();
    await shown('#messages', 'Plugin "orbs": oops');
  });

  it('also reaches a page that was opened at the printed address', async () => {
    const { page: other } = await newTab(browser);
    const greeted = other.waitForEvent('websocket').then((socket) => socket.waitForEvent('framereceived'));
    await other.goto(`${url}?renderer=canvas`, { waitUntil: 'commit' });
    expect(JSON.parse(String((await greeted).payload))).toEqual({ type: 'hot' });
    await other.context().close();
  });

  it('swaps an example', async () => {
    edit('examples/plugins/mines.ts', "label: 'Mines'", "label: 'Traps'");
    await hudShows('Traps');
  });

  it('swaps a built-in plugin from one of its inner files', async () => {
    edit('src/plugins/weapons/guns.ts', "label: 'Laser'", "label: 'Beam'");
    await hudShows('Beam');
  });
});
