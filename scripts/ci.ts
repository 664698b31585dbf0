// npm run ci: every check, with both browsers required.
import { BROWSER_NAMES, requireBrowsers } from './lib/browsers.js';
import { command } from './lib/command.js';
import { runStages } from './lib/stages.js';

await command(() => {
  requireBrowsers(BROWSER_NAMES);
  return runStages([
    // Before the lint, which needs the types that this installs.
    { title: 'Types of the benchmarks', script: ['typecheck:bench'], alone: true },
    { title: 'Lint', script: ['lint'] },
    { title: 'Formatting', script: ['check:format'] },
    { title: 'Import rules', script: ['check:imports'] },
    { title: 'Public API', script: ['check:api'] },
    { title: 'Types and quick specs', script: ['test'], alone: true },
    { title: 'Slow specs', script: ['test:slow'] },
    { title: 'The installed package', script: ['check:package'] },
  ]);
});
