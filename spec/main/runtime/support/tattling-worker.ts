// The real engine in a worker. After each reply it tells how many bytes the reply's buffers still have on its side.
import { transferables, type StepMessage } from '../../../../src/protocol/link.js';
import { serveEngine } from '../../../../src/workers/serve-engine.js';

const post = globalThis.postMessage.bind(globalThis);

globalThis.postMessage = ((reply: { value?: StepMessage }, list: never) => {
  const buffers = reply.value?.contacts ? transferables(reply.value) : [];
  post(reply, list);
  post({ bytesLeft: buffers.map(({ byteLength }) => byteLength) });
}) as never;
serveEngine();
