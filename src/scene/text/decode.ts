import { FileError } from './file-error.js';

export type FileContent = string | ArrayBuffer | Uint8Array;

type WideEncoding = 'utf-16le' | 'utf-16be' | 'utf-32le' | 'utf-32be';

/** Call it before reading a file into memory, where its size is known. */
export function checkFileSize(bytes: number, maxBytes: number): void {
  if (bytes > maxBytes) throw new FileError(`the file is too large: the limit on size is ${maxBytes / 0x100000} MiB`);
}

/** JSON starts with an ASCII character, so without a byte-order mark the zero bytes around that one tell. */
function wideEncoding([a, b, c, d]: Uint8Array): WideEncoding | undefined {
  if (a === 0 && b === 0) return 'utf-32be';
  if (a === 0 || (a === 0xfe && b === 0xff)) return 'utf-16be';
  if (b === 0 || (a === 0xff && b === 0xfe)) return c === 0 && d === 0 ? 'utf-32le' : 'utf-16le';
  return undefined;
}

/** `TextDecoder` does not know this encoding. */
function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const pieces: string[] = [];
  const codes: number[] = [];
  for (let at = 0; at < bytes.length; at += 4) {
    if (codes.push(view.getUint32(at, littleEndian)) === 4096) pieces.push(String.fromCodePoint(...codes.splice(0)));
  }
  return pieces.join('') + String.fromCodePoint(...codes);
}

function decodeBytes(bytes: Uint8Array): string {
  const encoding = wideEncoding(bytes) ?? 'utf-8';
  try {
    if (encoding.startsWith('utf-32')) return decodeUtf32(bytes, encoding === 'utf-32le');
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    if (encoding !== 'utf-8' || bytes[0] === 0xef) {
      throw new FileError(`invalid JSON: the file starts as ${encoding.toUpperCase()} text, but is damaged or binary`);
    }
    // What Windows calls ANSI. Without `stream`, some releases of Node read it as Latin-1 and lose the euro sign.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}

/** Reads UTF-8, UTF-16 and UTF-32, with or without a byte-order mark, and Windows-1252. */
export function decodeText(content: FileContent, maxBytes: number): string {
  checkFileSize(typeof content === 'string' ? content.length : content.byteLength, maxBytes);
  if (typeof content === 'string') return content.replace(/^\ufeff+/, '');
  return decodeBytes(ArrayBuffer.isView(content) ? content : new Uint8Array(content)).replace(/^\ufeff+/, '');
}
