import { expose, transfer, type Endpoint } from 'comlink';
import { transferables, type EngineApi } from '../protocol/link.js';
import { Engine } from './engine/world/engine.js';

/** Puts a new engine at the far end of a Comlink channel. Buffers go back by transfer, as they came. */
export function serveEngine(endpoint?: Endpoint): void {
  const engine = new Engine();
  const service: EngineApi & { greet(): string } = {
    greet: () => 'kollision',
    step(message) {
      const start = performance.now();
      const reply = engine.step(message);
      reply.workerMs = performance.now() - start;
      return transfer(reply, transferables(reply));
    },
    snapshot() {
      const snapshot = engine.snapshot();
      return transfer(snapshot, [snapshot]);
    },
    restore: (snapshot) => engine.restore(snapshot),
    describe: () => engine.describe(),
  };
  expose(service, endpoint);
}
