import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { launchChromium, newTab, type Tab, type TabOptions } from './browser.js';
import { serve } from './server.js';

export interface OpenOptions extends TabOptions {
  /** Runs before the page loads: the place for routes and init scripts. */
  readonly prepare?: (page: Page) => Promise<unknown>;
}

export interface Site {
  /** Ends in a slash. */
  readonly url: string;
  /** Opens a path such as `lab.html` or `?seed=1` in a tab with empty storage. */
  open(path?: string, options?: OpenOptions): Promise<Tab>;
  closeTabs(): Promise<void>;
  close(): Promise<void>;
}

export const BUILT_SITE = process.env.SITE_DIR ?? join(import.meta.dirname, '../../../dist/site');

/** Serves a built site and starts Chromium. */
export async function startSite(folder: string = BUILT_SITE, chromiumFlags: readonly string[] = []): Promise<Site> {
  const browser = await launchChromium(chromiumFlags);
  const server = await serve(folder);
  return {
    url: server.url,
    async open(path = '', { prepare, ...options } = {}) {
      const tab = await newTab(browser, options);
      await prepare?.(tab.page);
      await tab.page.goto(new URL(path, server.url).href);
      return tab;
    },
    async closeTabs() {
      await Promise.all(browser.contexts().map((context) => context.close()));
    },
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

/**
 * Call inside `describe`. After each spec its tabs are closed, and it fails if one of them logged an error.
 * A spec that expects errors takes them out: `errors.splice(0)`.
 */
export function useSite(chromiumFlags: readonly string[] = []): Pick<Site, 'url' | 'open'> {
  let site: Site;
  const tabs: Tab[] = [];
  beforeAll(async () => {
    site = await startSite(BUILT_SITE, chromiumFlags);
  });
  afterEach(async () => {
    const errors = tabs.splice(0).flatMap((tab) => tab.errors);
    await site.closeTabs();
    expect(errors).withContext('errors in the console').toEqual([]);
  });
  afterAll(() => site.close());
  return {
    get url() {
      return site.url;
    },
    async open(path, options) {
      const tab = await site.open(path, options);
      tabs.push(tab);
      return tab;
    },
  };
}
