import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { FileError, checkFileSize } from '../scene/index.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'the file was not found: there is no such file',
  ENOTDIR: 'the file was not found: a part of its path is not a folder',
  EISDIR: 'this is a folder (directory), not a file: name the scene files in it',
  EACCES: 'the file cannot be read: permission denied',
};

/** `-` is standard input. Pipes have no size to ask for, so the limit is also checked while reading. */
export async function readFile(path: string, maxBytes: number): Promise<Uint8Array> {
  try {
    if (path !== '-') checkFileSize((await stat(path)).size, maxBytes);
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of (path === '-' ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
      checkFileSize((size += chunk.length), maxBytes);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof FileError) throw error;
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new FileError(CAUSES[code] ?? `the file cannot be read: ${message}`);
  }
}
