import { FileError } from '../../../scene/text/file-error.js';

/** A replay that may well be whole, but that this release or this site cannot play. */
export class UnplayableReplay extends FileError {}

/** A replay names its format in its first line. */
const HEAD_BYTES = 4096;

/** What to tell a player first about a file that was refused. */
export async function verdictOn(file: Blob, error: unknown): Promise<string> {
  if (error instanceof UnplayableReplay) return 'This replay cannot be played here.';
  const head = await file
    .slice(0, HEAD_BYTES)
    .text()
    .catch(() => undefined);
  if (head === undefined) return 'This file cannot be read.';
  // Without their zero bytes, UTF-16 and UTF-32 spell the name as UTF-8 does.
  return /kollision.?replay|"checksum"/i.test(head.replaceAll('\0', ''))
    ? 'This file is damaged.'
    : 'This is not a replay.';
}
