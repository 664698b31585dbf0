// npm run test:slow: the specs that `npm test` leaves out.
import { command } from './lib/command.js';
import { runStages } from './lib/stages.js';
import { tierStages } from './lib/tier-stages.js';

await command(() => runStages(tierStages('slow')));
