import { appendFileSync, cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loggedBy } from './runtime/plain-chromium.js';
import { serve } from './support/index.js';
import { BUILT_SITE } from './support/site.js';

/** Runs in the page: flies with a key down, covers the tab with another, comes back and resumes. */
async function hideAndReturn(): Promise<void> {
  const until = async (done: () => unknown) => {
    while (!done()) await new Promise((resolve) => setTimeout(resolve, 20));
  };
  const click = (id: string) => document.getElementById(id)!.click();
  await until(() => window.kollision);
  click('play-arena');
  const { runtime } = window.kollision;
  let keys = '';
  runtime.steps$.subscribe(({ input }) => (keys = Object.keys(input.actions ?? {}).join()));
  await until(() => {
    // A busy machine may stall the game before its time.
    if (runtime.paused) click('resume');
    dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyW', key: 'w' }));
    return keys === 'moveY';
  });

  const cover = open('about:blank');
  await until(() => document.hidden);
  const hiddenAt = runtime.game.step;
  setTimeout(() => cover?.close(), 500);
  await until(() => !document.hidden);
  for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
  const seen = { pauseScreen: !document.getElementById('pause')!.hidden, ranOn: runtime.game.step - hiddenAt > 1 };
  click('resume');
  await runtime.step(2);
  console.log(`Back: ${Object.entries({ ...seen, keys }).join(' ')}.`);
}

describe('the game in a tab that is really hidden', () => {
  it('pauses, makes no steps, and comes back with no key stuck', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'kollision-site-'));
    cpSync(BUILT_SITE, folder, { recursive: true });
    const script = `const __name = (target) => target; (${String(hideAndReturn)})()`;
    appendFileSync(join(folder, 'index.html'), `<script type="module">${script}</script>`);
    const server = await serve(folder);
    try {
      expect(await loggedBy(server.url, /Back: pauseScreen.*?\./)).toBe('Back: pauseScreen,true ranOn,false keys,.');
    } finally {
      await server.close();
      rmSync(folder, { recursive: true });
    }
  });
});
