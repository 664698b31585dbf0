import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { CHROMIUM_FLAGS, findBrowser, requireBrowsers } from '../../../scripts/lib/browsers.js';
import { limitFrames } from './frame-limit.js';

const FRAME_PAUSE_MS = 80;

export interface TabOptions extends BrowserContextOptions {
  /** Instead of about ten a second. */
  readonly everyFrame?: boolean;
}

export interface Tab {
  readonly page: Page;
  /** Console errors and uncaught exceptions so far. */
  readonly errors: string[];
}

export function launchChromium(extraFlags: readonly string[] = []): Promise<Browser> {
  requireBrowsers(['chromium']);
  return chromium.launch({ executablePath: findBrowser('chromium'), args: [...CHROMIUM_FLAGS, ...extraFlags] });
}

/** A blank tab with storage of its own. Close it with `page.context().close()`. */
export async function newTab(browser: Browser, { everyFrame, ...options }: TabOptions = {}): Promise<Tab> {
  const context = await browser.newContext({ viewport: { width: 1024, height: 640 }, ...options });
  context.setDefaultTimeout(60_000);
  // tsx wraps named functions in a call to __name, also those that page.evaluate sends to the page.
  await context.addInitScript('globalThis.__name = (target) => target;');
  if (!everyFrame) await context.addInitScript(limitFrames, FRAME_PAUSE_MS);
  const errors: string[] = [];
  context.on('weberror', (thrown) => errors.push(thrown.error().stack ?? thrown.error().message));
  context.on('console', (message) => {
    if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`);
  });
  return { page: await context.newPage(), errors };
}
