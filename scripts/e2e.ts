// npm run e2e -- [PATH...] [--name TEXT]: builds the site, unless SITE_DIR names one, and drives it in Chromium.
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { requireBrowsers } from './lib/browsers.js';
import { command } from './lib/command.js';
import { runJasmine } from './lib/run-jasmine.js';
import { specFiles } from './lib/spec-files.js';

await command(() => {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { name: { type: 'string' } } });
  const files = specFiles('e2e', positionals);
  requireBrowsers(['chromium']);
  if (!process.env.SITE_DIR && spawnSync('npm run build', { shell: true, stdio: 'inherit' }).status !== 0) return false;
  return runJasmine({ files, name: values.name, timeoutMs: 180_000, random: false });
});
// A failed spec may have left a browser or a server open.
process.exit();
