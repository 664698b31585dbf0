// npm run e2e -- [PATH...] [--name TEXT] [--tier quick|slow]:
// builds the site, unless SITE_DIR names one, and drives it in Chromium.
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { requireBrowsers } from './lib/browsers.js';
import { command } from './lib/command.js';
import { runJasmine } from './lib/run-jasmine.js';
import { specFiles } from './lib/spec-files.js';
import { namePattern, readSelection, SELECTION_OPTIONS } from './lib/tiers.js';

await command(() => {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: SELECTION_OPTIONS });
  const { name, tier } = readSelection(values);
  const files = specFiles('e2e', positionals);
  requireBrowsers(['chromium']);
  if (!process.env.SITE_DIR && spawnSync('npm run build', { shell: true, stdio: 'inherit' }).status !== 0) return false;
  return runJasmine({ files, name, names: namePattern('e2e', { tier }), timeoutMs: 180_000, random: false });
});
// A failed spec may have left a browser or a server open.
process.exit();
