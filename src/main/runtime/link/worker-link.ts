import { transfer, wrap, type Endpoint, type Remote } from 'comlink';
import { transferables } from '../../../protocol/link.js';
import type { EngineApi, StepMessage, WorldLink, WorldState } from '../../../protocol/link.js';
import type { WorkerOptions } from '../api/index.js';
import { checkFinite, messageOf } from '../checks.js';
import { Watchdog } from './watchdog.js';

type Service = Remote<EngineApi & { greet(): string }>;

const DEFAULT_TIMEOUT_MS = 10_000;

/** The worker itself is lost, as opposed to the engine in it refusing a call. */
export class WorkerFailure extends Error {}

function startDefaultWorker(): Worker {
  // Bundlers find the worker's script by this very expression.
  return new Worker(new URL('../../../workers/worker.js', import.meta.url), { type: 'module' });
}

/** Stays on for good: an error can arrive after the worker was ended, as when that cut its loading short. */
function keepFromPage(event: ErrorEvent): void {
  event.preventDefault();
}

/** Comlink never takes its listener off, which would keep an unanswered call, and all behind it, in memory. */
function severable(worker: Worker, signal: AbortSignal): Endpoint {
  return {
    postMessage(message: unknown, buffers: Transferable[] = []): void {
      if (!signal.aborted) worker.postMessage(message, buffers);
    },
    addEventListener: (type, listener) => worker.addEventListener(type, listener, { signal }),
    removeEventListener: (type, listener) => worker.removeEventListener(type, listener),
  };
}

/** An engine in a worker. Every call settles: with the answer, or with the reason why none will come. */
export class WorkerLink implements WorldLink {
  readonly ready: Promise<void>;
  /** Resolves if the worker cannot start, crashes or stops answering. */
  readonly failure: Promise<Error>;
  readonly #listening = new AbortController();
  readonly #pending = new Set<(reason: Error) => void>();
  readonly #watchdog: Watchdog;
  #announceFailure!: (reason: Error) => void;
  #worker: Worker | undefined;
  #service: Service | undefined;
  #started = false;
  #ended: Error | undefined;

  constructor({ worker = startDefaultWorker, timeout = DEFAULT_TIMEOUT_MS }: WorkerOptions) {
    checkFinite('timeout', timeout, 1);
    this.failure = new Promise((resolve) => (this.#announceFailure = resolve));
    this.#watchdog = new Watchdog(timeout, () => this.#fail(`it gave no answer for ${timeout / 1000} s`));
    try {
      this.#connect(typeof worker === 'function' ? worker() : worker);
    } catch (error) {
      this.#fail(messageOf(error));
    }
    this.ready = this.#greet();
    // Whoever does not wait for the start hears of its failure from their next call.
    this.ready.catch(() => undefined);
  }

  step(message: StepMessage): Promise<StepMessage> {
    return this.#call((service) => service.step(transfer(message, transferables(message))));
  }

  snapshot(): Promise<ArrayBuffer> {
    return this.#call((service) => service.snapshot());
  }

  /** Sends a copy, so that the caller can restore the same snapshot again. */
  restore(snapshot: ArrayBuffer): Promise<WorldState> {
    return this.#call((service) => service.restore(snapshot));
  }

  describe(): Promise<WorldState> {
    return this.#call((service) => service.describe());
  }

  dispose(): void {
    this.#end(new Error('The world has been disposed.'));
  }

  #connect(worker: Worker): void {
    if (typeof worker?.terminate !== 'function') throw new TypeError('worker must be a Worker, or return one');
    const { signal } = this.#listening;
    const onError = ({ message }: ErrorEvent): void =>
      this.#fail(message || 'its script is missing or blocked, or does not parse');
    worker.addEventListener('error', keepFromPage);
    worker.addEventListener('error', onError, { signal });
    worker.addEventListener('messageerror', () => this.#fail('its answer could not be read'), { signal });
    this.#worker = worker;
    this.#service = wrap(severable(worker, signal));
  }

  async #greet(): Promise<void> {
    const name = await this.#call((service) => service.greet()).catch(() => undefined);
    if (name !== 'kollision') this.#fail("it does not run Kollision's worker script");
    if (this.#ended) throw this.#ended;
    this.#started = true;
  }

  #call<T>(send: (service: Service) => Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      if (!this.#service) return reject(this.#ended);
      this.#pending.add(reject);
      this.#watchdog.reset(true);
      const answered = (): void => {
        this.#pending.delete(reject);
        this.#watchdog.reset(this.#pending.size > 0);
      };
      const answer = send(this.#service);
      answer.then(answered, answered);
      answer.then(resolve, reject);
    });
  }

  #fail(cause: string): void {
    if (this.#ended) return;
    const reason = new WorkerFailure(`The collision worker ${this.#started ? 'failed' : 'could not start'}: ${cause}`);
    this.#end(reason);
    this.#announceFailure(reason);
  }

  #end(reason: Error): void {
    if (this.#ended) return;
    this.#ended = reason;
    this.#watchdog.stop();
    this.#listening.abort();
    this.#worker?.terminate();
    this.#worker = this.#service = undefined;
    for (const reject of this.#pending) reject(reason);
    this.#pending.clear();
  }
}
