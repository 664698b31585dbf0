// The real engine in a worker, which goes wrong on request.
import { serveEngine } from '../../../../src/workers/serve-engine.js';

export type Mishap = 'throw' | 'hang' | 'close';

serveEngine();
addEventListener('message', ({ data }: MessageEvent<Mishap>) => {
  if (data === 'throw') throw new Error('out of luck');
  if (data === 'close') close();
  while (data === 'hang');
});
