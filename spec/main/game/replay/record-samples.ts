// npm run record-replays: records anew the games that every browser must play to the same state.
import { writeFileSync } from 'node:fs';
import { GAME_MODES } from 'kollision/plugins';
import { writeReplay } from '../../../../src/main/game/replay/replay.js';
import { record, recordedSample } from './games.js';

const STEPS = 2400;

for (const mode of GAME_MODES) {
  const { replay } = record({ mode, seed: 1, plugins: [] }, STEPS);
  writeFileSync(recordedSample(mode), writeReplay(replay));
  console.log(`${recordedSample(mode)}: rules ${replay.rules}, wave ${replay.wave}, score ${replay.score}`);
}
