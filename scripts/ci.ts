// npm run ci: every check, with both browsers required.
import { BROWSER_NAMES, requireBrowsers } from './lib/browsers.js';
import { command } from './lib/command.js';
import { runStages } from './lib/stages.js';

await command(() => {
  requireBrowsers(BROWSER_NAMES);
  return runStages([
    { title: 'Formatting', script: ['check:format'] },
    // Before the lint, which needs the types that this installs.
    { title: 'Types of the benchmarks', script: ['typecheck:bench'] },
    { title: 'Lint', script: ['lint'] },
    { title: 'Import rules', script: ['check:imports'] },
    { title: 'Public API', script: ['check:api'] },
    { title: 'Types and tests', script: ['test'] },
    { title: 'The installed package', script: ['check:package'] },
  ]);
});
