// npm run spec -- [PATH...] [--name TEXT] [--tier quick|slow]: specs in Node.
import { parseArgs } from 'node:util';
import { command } from './lib/command.js';
import { runJasmine } from './lib/run-jasmine.js';
import { SPEC_TIMEOUT_MS } from './lib/spec-files.js';
import { filesForNode, namePattern, readSelection, SELECTION_OPTIONS } from './lib/tiers.js';

await command(() => {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: SELECTION_OPTIONS });
  const { name, tier } = readSelection(values);
  return runJasmine({
    files: filesForNode(positionals, { tier }),
    name,
    names: namePattern('spec', { tier }),
    timeoutMs: SPEC_TIMEOUT_MS,
  });
});
// A failed spec may have left a timer or a port open.
process.exit();
