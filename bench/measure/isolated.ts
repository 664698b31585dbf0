import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Order, Results } from './child.js';

/** Without `--no-liftoff`, WebAssembly would be timed before it is optimised. */
const NODE_FLAGS = ['--no-liftoff', '--expose-gc', '--import', 'tsx'];

/** Runs child.ts. With `profiles`, a folder, it leaves a CPU profile there. */
export async function isolated<T extends keyof Results>(task: T, order: Order, profiles?: string): Promise<Results[T]> {
  const name = `${order.workload ?? task}-${order.engine}`;
  const profiling = profiles ? ['--cpu-prof', `--cpu-prof-dir=${profiles}`] : [];
  const child = fork(join(import.meta.dirname, 'child.ts'), [task, JSON.stringify(order)], {
    execArgv: [...NODE_FLAGS, ...profiling],
    // Whatever an engine prints must stay out of the JSON.
    stdio: ['ignore', process.stderr, process.stderr, 'ipc'],
  });
  let result: Results[T] | undefined;
  child.on('message', (message) => (result = message as Results[T]));
  const [status, signal] = (await once(child, 'close')) as [number | null, string | null];
  if (result === undefined) throw new Error(`${name} gave no result: it ended with ${signal ?? `status ${status}`}.`);
  return result;
}
