import { RemoteWorld, Runtime } from 'kollision';
import { firstValueFrom, type Observable } from 'rxjs';
import { along } from '../support/toys.js';
import type { Mishap } from '../support/unreliable-worker.js';
import { PATIENT, unreliableWorker, useRuntimes, workerRunning } from '../support/workers.js';

describe('A worker that cannot start', () => {
  const newRuntime = useRuntimes();
  const CAUSES: [string, () => Worker, RegExp][] = [
    ['is missing', () => new Worker('/no-such-worker.js'), /its script is missing or blocked/],
    // Browsers refuse a script from another origin before they fetch it: by throwing, or by an error event.
    [
      'is blocked',
      () => new Worker(`http://localhost:${location.port}/context.js`),
      /blocked|cannot be accessed|insecure/,
    ],
    ['throws', () => workerRunning('throw new Error("bad start")'), /bad start/],
    ['is not JavaScript', () => workerRunning('<!doctype html>'), /SyntaxError|does not parse/],
    ['is no worker', () => ({}) as Worker, /worker must be a Worker/],
  ];
  for (const [cause, worker, message] of CAUSES) {
    it(`because it ${cause} gives a clear rejection everywhere`, async () => {
      const runtime = newRuntime([], { worker });
      const early = runtime.step();
      await expectAsync(runtime.ready).toBeRejectedWithError(/^The collision worker could not start: /);
      await expectAsync(early).toBeRejectedWithError(message);
      await expectAsync(runtime.describe()).toBeRejectedWithError(message);
      expect((await firstValueFrom(runtime.failure$)).message).toMatch(message);
      await expectAsync(Runtime.create({ ...PATIENT, worker })).toBeRejectedWithError(message);
      await expectAsync(RemoteWorld.create({}, { ...PATIENT, worker })).toBeRejectedWithError(message);
    });
  }

  for (const [cause, script] of Object.entries({ hangs: 'for (;;);', 'runs another script': '' })) {
    it(`because it ${cause} is given up, and ended`, async () => {
      const worker = workerRunning(script);
      const terminate = spyOn(worker, 'terminate').and.callThrough();
      await expectAsync(newRuntime([], { worker, timeout: 200 }).ready).toBeRejectedWithError(
        'The collision worker could not start: it gave no answer for 0.2 s',
      );
      expect(terminate).toHaveBeenCalledTimes(1);
    });
  }
});

describe('A worker that fails in mid-game', () => {
  const newRuntime = useRuntimes();
  const MESSAGES: Record<Mishap, RegExp> = {
    throw: /^The collision worker failed: .*out of luck/,
    hang: /^The collision worker failed: it gave no answer for 10 s$/,
    close: /^The collision worker failed: it gave no answer for 10 s$/,
  };
  // The worker is real and the page's timers are not, so no slow machine makes a sound worker look dead.
  beforeEach(() => jasmine.clock().install());
  afterEach(() => jasmine.clock().uninstall());

  for (const [mishap, message] of Object.entries(MESSAGES)) {
    it(`(${mishap}) ends the game with an error, keeps its state, and lets a new one start`, async () => {
      const worker = unreliableWorker();
      const runtime = newRuntime([], { worker, timeout: undefined });
      const failure = firstValueFrom(runtime.failure$);
      const marble = runtime.game.spawn('marble', { ...along(0, 60), data: { dents: 7 } });
      await runtime.step(3);

      worker.postMessage(mishap);
      const endless = runtime.step(1e9);
      if (mishap !== 'throw') jasmine.clock().tick(11_000);
      await expectAsync(endless).toBeRejectedWithError(message);
      expect((await failure).message).toMatch(message);
      await expectAsync(runtime.step()).toBeRejectedWithError(message);
      expect(marble.data.dents).toBe(7);
      expect(marble.position.x).toBeCloseTo(runtime.game.step, 9);

      const next = newRuntime();
      await next.step(2);
      expect(next.game.step).toBe(2);
    });
  }

  it('is not suspected while nothing is asked of it', async () => {
    const runtime = newRuntime([], { timeout: 1000 });
    await runtime.step();
    jasmine.clock().tick(60_000);
    await expectAsync(runtime.step()).toBeResolved();
  });

  it('because the engine refuses a step says which limit was passed', async () => {
    const runtime = newRuntime();
    const failure = firstValueFrom(runtime.failure$);
    runtime.game.rule('zone', 'zone', { response: 'pass' });
    for (let i = 0; i < 1000; i++) runtime.game.spawn('zone', along(0));
    await expectAsync(runtime.step()).toBeRejectedWithError(/^The collision worker failed: .*overlap/);
    expect((await failure).cause).toEqual(jasmine.any(Error));
  });
});

describe('Disposing', () => {
  const newRuntime = useRuntimes();

  it('ends the worker, completes the streams and settles pending calls', async () => {
    const worker = unreliableWorker();
    const terminate = spyOn(worker, 'terminate').and.callThrough();
    const runtime = newRuntime([], { worker });
    const observer = jasmine.createSpyObj<{ next(): void; complete(): void }>(['next', 'complete']);
    await runtime.ready;
    const streams: Observable<unknown>[] = [
      runtime.failure$,
      runtime.pauses$,
      runtime.steps$,
      runtime.errors$,
      runtime.game.hits$('any'),
    ];
    for (const stream of streams) stream.subscribe(observer);
    const pending: Promise<unknown>[] = [runtime.step(), runtime.flush(), runtime.describe()];

    runtime.dispose();
    runtime.dispose();
    await Promise.all(pending.map((call) => expectAsync(call).toBeRejectedWithError('The game has been disposed.')));
    expect(terminate).toHaveBeenCalledTimes(1);
    expect(observer.complete).toHaveBeenCalledTimes(streams.length);
    expect(observer.next).not.toHaveBeenCalled();
  });

  it('before the worker has started rejects `ready`', async () => {
    const runtime = newRuntime();
    runtime.dispose();
    await expectAsync(runtime.ready).toBeRejectedWithError(/disposed/);
  });

  // Ending a worker in the middle of loading a script makes it throw just so.
  it('keeps an error that was already on its way from reaching the page', async () => {
    const worker = workerRunning('postMessage("about to throw"); throw new Error("too late")');
    const runtime = newRuntime([], { worker });
    await jasmine.spyOnGlobalErrorsAsync(async (onPageError) => {
      await new Promise<void>((resolve) => {
        worker.onmessage = () => {
          // Holds the page up while the error joins its queue.
          for (const end = performance.now() + 200; performance.now() < end;);
          resolve(runtime.dispose());
        };
      });
      await new Promise((resolve) => setTimeout(resolve, 200));
      expect(onPageError).not.toHaveBeenCalled();
    });
  });

  it('from a handler is safe', async () => {
    const runtime = newRuntime();
    const later = jasmine.createSpy();
    runtime.game.onUpdate(() => runtime.dispose());
    runtime.game.onUpdate(later);
    await expectAsync(runtime.step(2)).toBeRejectedWithError(/disposed/);
    expect(later).not.toHaveBeenCalled();
  });

  it('happens by itself if the plugins cannot be installed', () => {
    const worker = workerRunning('');
    const terminate = spyOn(worker, 'terminate').and.callThrough();
    const cart = { name: 'cart', needs: ['horse'], setup: () => undefined };
    expect(() => newRuntime([cart], { worker })).toThrowError(/"horse"/);
    expect(terminate).toHaveBeenCalledTimes(1);
  });
});
