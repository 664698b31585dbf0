// npm test: types, then the specs in Node and in each installed browser, then the built site.
// npm test -- [PATH...] [--name TEXT] runs just those specs in the browsers.
import { availableBrowsers } from './lib/browsers.js';
import { command } from './lib/command.js';
import { runStages, type Stage } from './lib/stages.js';

await command(() => {
  const picks = process.argv.slice(2);
  const browsers = availableBrowsers();
  // Karma passes code that does not compile.
  const types: Stage = { title: 'Types', script: ['typecheck'], gate: true };
  const inBrowsers: Stage = { title: `Specs in ${browsers.join(' and ')}`, script: ['karma', ...picks] };
  if (picks.length > 0) return runStages([types, inBrowsers]);

  const stages = [types, { title: 'Specs in Node', script: ['spec'] }, inBrowsers];
  if (browsers.includes('chromium')) stages.push({ title: 'The built site in chromium', script: ['e2e'] });
  else console.warn('Leaving out the tests of the built site, which need Chromium or Chrome.');
  return runStages(stages);
});
