import { FileError } from './file-error.js';

/** Call it before reading a file into memory, where its size is known. */
export function checkFileSize(bytes: number, maxBytes: number): void {
  if (bytes > maxBytes) throw new FileError(`the file is too large: the limit on size is ${maxBytes / 0x100000} MiB`);
}

/** The text of a file that was picked or dropped. The decoder's tables are large, so a page fetches them only now. */
export async function fileText(file: Blob, maxBytes: number): Promise<string> {
  checkFileSize(file.size, maxBytes);
  const [{ decodeText }, bytes] = await Promise.all([import('./decode.js'), file.arrayBuffer()]);
  return decodeText(new Uint8Array(bytes));
}
