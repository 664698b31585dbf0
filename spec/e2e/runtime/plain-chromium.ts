import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CHROMIUM_FLAGS, findBrowser, THIS_MACHINE } from '../../../scripts/lib/browsers.js';
import { firstMatch } from './first-match.js';

/** Opens a page without Playwright, which keeps every tab visible, and gives the first log line that matches. */
export async function loggedBy(url: string, pattern: RegExp): Promise<string> {
  const profile = mkdtempSync(join(tmpdir(), 'kollision-profile-'));
  const child = spawn(findBrowser('chromium')!, [
    ...CHROMIUM_FLAGS,
    ...(THIS_MACHINE.isRoot ? ['--no-sandbox'] : []),
    '--headless',
    '--no-first-run',
    '--disable-popup-blocking',
    '--enable-logging=stderr',
    `--user-data-dir=${profile}`,
    url,
  ]);
  const exited = once(child, 'exit');
  const impatience = setTimeout(() => child.kill(), 120_000);
  try {
    return await firstMatch(child, pattern);
  } finally {
    clearTimeout(impatience);
    child.kill();
    await exited;
    // Chromium's other processes may write for a moment longer, and only this form of `rm` then starts over.
    await rm(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}
