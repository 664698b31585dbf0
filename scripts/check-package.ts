// npm run check:package -- [--name TEXT]: installs the package outside the checkout and uses it there.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { requireBrowsers } from './lib/browsers.js';
import { command } from './lib/command.js';
import { runJasmine } from './lib/run-jasmine.js';

await command(() => {
  const { values } = parseArgs({ options: { name: { type: 'string' } } });
  requireBrowsers(['chromium']);
  const files = [join(import.meta.dirname, 'package-check/installed.ts')];
  return runJasmine({ files, name: values.name, timeoutMs: 600_000, random: false });
});
// A failed check may have left a browser or a server open.
process.exit();
