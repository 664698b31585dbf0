/** A file cannot be used. The message names the cause, and is written for whoever wrote the file. */
export class FileError extends Error {
  override name = 'FileError';
}
