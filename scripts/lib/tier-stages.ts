import { availableBrowsers } from './browsers.js';
import type { Stage } from './stages.js';
import type { Tier } from './tiers.js';

export function inBrowsers(args: readonly string[]): Stage {
  return { title: `Specs in ${availableBrowsers().join(' and ')}`, script: ['karma', ...args] };
}

/** The longest come first, so that the short ones fill the other core meanwhile. */
export function tierStages(tier: Tier): Stage[] {
  const args = ['--tier', tier];
  const specs = [inBrowsers(args), { title: 'Specs in Node', script: ['spec', ...args] }];
  if (availableBrowsers().includes('chromium')) {
    specs.unshift({ title: 'The built site in chromium', script: ['e2e', ...args] });
  } else {
    console.warn('Leaving out the tests of the built site, which need Chromium or Chrome.');
  }
  return specs.map((stage) => ({ ...stage, title: `${stage.title}, ${tier} tier` }));
}
