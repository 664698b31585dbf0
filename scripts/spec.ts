// npm run spec -- [PATH...] [--name TEXT]: specs in Node.
import { parseArgs } from 'node:util';
import { command } from './lib/command.js';
import { runJasmine } from './lib/run-jasmine.js';
import { specFiles } from './lib/spec-files.js';

await command(() => {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { name: { type: 'string' } } });
  return runJasmine({ files: specFiles('node', positionals), name: values.name, timeoutMs: 120_000 });
});
// A failed spec may have left a timer or a port open.
process.exit();
