import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Contestant } from '../engines.js';
import type { Tasks } from './child.js';

/** Without `--no-liftoff`, WebAssembly would be timed before it is optimised. */
const NODE_FLAGS = ['--no-liftoff', '--expose-gc', '--import', 'tsx'];

type Result<T extends keyof Tasks> = Awaited<ReturnType<Tasks[T]>>;

interface ProcessOptions {
  /** The file for its CPU profile. */
  readonly profile?: { readonly folder: string; readonly name: string };
  /** Ends the process, and fails the task in hand. */
  readonly signal?: AbortSignal;
}

/** A running child.ts, which does one task at a time. */
export class EngineProcess {
  readonly engine: string;
  readonly #child: ChildProcess;
  readonly #ended: Promise<unknown[]>;

  constructor(contestant: Contestant, { profile, signal }: ProcessOptions = {}) {
    const profiling = profile
      ? ['--cpu-prof', `--cpu-prof-dir=${profile.folder}`, `--cpu-prof-name=${profile.name}.cpuprofile`]
      : [];
    this.engine = contestant.engine;
    this.#child = fork(join(import.meta.dirname, 'child.ts'), [JSON.stringify(contestant)], {
      execArgv: [...NODE_FLAGS, ...profiling],
      // Whatever an engine prints must stay out of the JSON.
      stdio: ['ignore', process.stderr, process.stderr, 'ipc'],
    });
    this.#ended = once(this.#child, 'exit');
    signal?.addEventListener('abort', () => this.#child.kill());
  }

  async do<T extends keyof Tasks>(task: T, ...args: Parameters<Tasks[T]>): Promise<Result<T>> {
    this.#child.send([task, args]);
    const failure = this.#ended.then(([status, signal]) => {
      throw new Error(`${this.engine} gave no result: it ended with ${signal ?? `status ${status}`}.`);
    });
    const [{ result }] = (await Promise.race([once(this.#child, 'message'), failure])) as [{ result: Result<T> }];
    return result;
  }

  /** Does one task, and ends. */
  async only<T extends keyof Tasks>(task: T, ...args: Parameters<Tasks[T]>): Promise<Result<T>> {
    return this.do(task, ...args).finally(() => this.end());
  }

  async end(): Promise<void> {
    if (this.#child.connected) this.#child.disconnect();
    await this.#ended;
  }
}
