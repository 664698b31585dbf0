import { Runtime, type RuntimeOptions } from 'kollision';
import { darts, outcomeOf } from './darts.js';
import { timeToWall } from './sprites.js';

async function play(options: RuntimeOptions): Promise<object> {
  const runtime = await Runtime.create({ plugins: [darts], timeout: 60_000, ...options });
  await runtime.step(6);
  const outcome = outcomeOf(runtime.game);
  runtime.dispose();
  return outcome;
}

const output = document.createElement('output');
output.textContent = JSON.stringify({
  defaultWorker: await play({}),
  ownWorker: await play({ worker: () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }) }),
  phaser: await timeToWall(),
});
document.body.append(output);
