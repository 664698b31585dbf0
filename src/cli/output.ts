import type { Writable } from 'node:stream';

/** Writes no faster than the reader takes it, and stops quietly when that has gone, as after `| head`. */
export class Output {
  closed = false;
  private readonly stream: Writable;

  constructor(stream: Writable) {
    this.stream = stream;
    // Each write's callback gets the error too; without a listener Node would print a stack trace.
    stream.on('error', () => undefined);
  }

  async write(pieces: Iterable<string | Uint8Array>): Promise<void> {
    for (const piece of pieces) {
      if (this.closed) return;
      const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) => {
        this.stream.write(piece, resolve);
      });
      if (error?.code === 'EPIPE' || error?.code === 'ECONNRESET') this.closed = true;
      else if (error) throw new Error(`the output could not be written: ${error.message}`);
    }
  }
}
