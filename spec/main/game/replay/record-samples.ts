// npm run record-replays: records the games that a new version of the rules lacks. It rewrites none.
import { existsSync, writeFileSync } from 'node:fs';
import { writeReplay } from '../../../../src/main/game/replay/replay.js';
import { record, RECORDED_SAMPLES } from './games.js';

const STEPS = 2400;

for (const { mode, rules, path } of RECORDED_SAMPLES) {
  if (existsSync(path)) {
    console.log(`${path}: kept`);
    continue;
  }
  const { replay } = record({ mode, rules, seed: 1, plugins: [] }, STEPS);
  writeFileSync(path, writeReplay(replay));
  console.log(`${path}: recorded, wave ${replay.wave}, score ${replay.score}`);
}
