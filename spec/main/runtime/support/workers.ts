import { Runtime, type Plugin, type RuntimeOptions } from 'kollision';
import { toys } from './toys.js';

/** Long enough for a worker to start on a busy machine. */
export const PATIENT = { timeout: 50_000 };

export function unreliableWorker(): Worker {
  return new Worker(new URL('./unreliable-worker.js', import.meta.url), { type: 'module' });
}

export function workerRunning(script: string): Worker {
  return new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
}

/** Call inside `describe`. The runtimes that it makes have the toys, and are disposed after each spec. */
export function useRuntimes(): (plugins?: readonly Plugin[], options?: RuntimeOptions) => Runtime {
  const made: Runtime[] = [];
  afterEach(() => made.splice(0).forEach((runtime) => runtime.dispose()));
  return (plugins = [], options = {}) => {
    const runtime = new Runtime({ ...PATIENT, ...options, plugins: [toys, ...plugins] });
    made.push(runtime);
    return runtime;
  };
}
