// The page for main-thread.ts: a gas in the real worker, with one subscriber to its hits.
import { definePlugin, Runtime, type Game } from '../../src/index.js';
import { workloadNamed } from '../workloads/index.js';

declare module '../../src/index.js' {
  interface Kinds {
    gasSphere: Record<never, never>;
  }
}

export interface Totals {
  readonly workerMs: number;
  readonly events: number;
}

export interface GasPage {
  startGas(scale: number): Promise<void>;
  runGas(steps: number): Promise<Totals>;
}

let runtime: Runtime;
let events = 0;

const page: GasPage = {
  async startGas(scale) {
    const { bodies, bounds } = workloadNamed('gas-10k').create(scale);
    const setup = (game: Game): void => {
      game.kind('gasSphere');
      game.rule('gasSphere', 'any', { response: 'bounce' });
      for (const { position, velocity, mass, shapes } of bodies) {
        game.spawn('gasSphere', { position, velocity, mass, shapes });
      }
      game.subscribe(game.hits$('gasSphere', 'gasSphere'), () => events++);
    };
    runtime = await Runtime.create({ bounds, plugins: [definePlugin('gas', setup)] });
  },
  async runGas(steps) {
    let workerMs = 0;
    events = 0;
    for (let step = 0; step < steps; step++) {
      await runtime.step();
      workerMs += runtime.workerMs;
    }
    return { workerMs, events };
  },
};

Object.assign(window, page);
