// npm run e2e -- [PATH...] [--name TEXT] [--tier quick|slow]:
// builds the site, unless SITE_DIR names one, and drives it in Chromium.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { requireBrowsers } from './lib/browsers.js';
import { command, ROOT } from './lib/command.js';
import { runJasmine } from './lib/run-jasmine.js';
import { SPEC_TIMEOUT_MS, specFiles } from './lib/spec-files.js';
import { namePattern, readSelection, SELECTION_OPTIONS, type Tier } from './lib/tiers.js';

const QUICK_SITE = 'dist/quick-site';

/** Minifying is half of a build's time, so the quick tier goes without, and has only the pages that it plays. */
function build(tier: Tier | undefined): boolean {
  if (tier === 'quick') process.env.SITE_DIR = join(ROOT, QUICK_SITE);
  const flags = tier === 'quick' ? `--env quick --env page=game,lab --env out=${QUICK_SITE}` : '';
  return spawnSync(`npm run --silent build -- ${flags}`, { shell: true, stdio: 'inherit' }).status === 0;
}

await command(() => {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: SELECTION_OPTIONS });
  const { name, tier } = readSelection(values);
  const files = specFiles('e2e', positionals);
  requireBrowsers(['chromium']);
  if (!process.env.SITE_DIR && !build(tier)) return false;
  return runJasmine({ files, name, names: namePattern('e2e', { tier }), timeoutMs: SPEC_TIMEOUT_MS, random: false });
});
// A failed spec may have left a browser or a server open.
process.exit();
