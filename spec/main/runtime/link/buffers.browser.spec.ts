import { vec3 } from 'kollision';
import { transferables, type StepMessage } from '../../../../src/protocol/link.js';
import { bouncy } from '../support/toys.js';
import { useRuntimes } from '../support/workers.js';

describe('The buffers of a step', () => {
  const newRuntime = useRuntimes();

  /** A marble rattles between two slabs, and is pushed and asked about, so every step fills the packets. */
  async function watchSteps(count: number) {
    const worker = new Worker(new URL('../support/tattling-worker.js', import.meta.url), { type: 'module' });
    const runtime = newRuntime([bouncy], { worker });
    const { game } = runtime;
    for (const x of [-2, 2]) game.spawn('slab', { position: vec3(x, 0, 0) });
    const marble = game.spawn('marble', { position: vec3(0, 0, 0), velocity: vec3(600, 0, 0) });
    game.onUpdate(() => {
      marble.push(vec3(0.01, 0, 0));
      game.query.nextContact(marble, { horizon: 1 }, () => undefined);
    });
    await runtime.step(5);

    const seen = { sent: [] as number[][], leftOnPage: [] as number[], leftInWorker: [] as number[] };
    const post = worker.postMessage.bind(worker);
    spyOn(worker, 'postMessage').and.callFake(((call: { argumentList: { value: StepMessage }[] }, list: never) => {
      const buffers = transferables(call.argumentList[0].value);
      seen.sent.push(buffers.map((buffer) => new Float64Array(buffer).at(-1)!));
      for (const buffer of buffers) new Float64Array(buffer)[buffer.byteLength / 8 - 1]++;
      post(call, list);
      seen.leftOnPage.push(...buffers.map(({ byteLength }) => byteLength));
    }) as never);
    worker.addEventListener('message', ({ data }) => seen.leftInWorker.push(...(data.bytesLeft ?? [])));
    await runtime.step(count);
    return seen;
  }

  it('are detached on the side that sends them, in both directions', async () => {
    const { sent, leftOnPage, leftInWorker } = await watchSteps(10);
    expect(sent.length).withContext('one call a step').toBe(10);
    expect(leftOnPage).toEqual(Array(60).fill(0));
    expect(leftInWorker.length).toBeGreaterThanOrEqual(54);
    expect(new Set(leftInWorker)).toEqual(new Set([0]));
  });

  it('are used again', async () => {
    // The spare end of each buffer counts its trips. Commands and queries each take turns between two.
    const { sent } = await watchSteps(11);
    expect(sent.at(-1)).toEqual([5, 5, 10, 10, 10, 10]);
  });
});
