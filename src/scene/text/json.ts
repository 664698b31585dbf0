import { printParseErrorCode, visit } from 'jsonc-parser';
import { decodeText, type FileContent } from './decode.js';
import { FileError } from './file-error.js';
import { syntaxError } from './syntax-error.js';
import { amount, quoted } from './wording.js';

export interface JsonLimits {
  readonly fileBytes: number;
  readonly nesting: number;
  readonly values: number;
}

export type JsonObject = Record<string, unknown>;
export type Path = readonly PropertyKey[];

/** Says whose a place in the file is, such as `body "ship": `. It may be given a file that is read only in part. */
export type Owner = (root: unknown, path: Path) => string;

interface Open {
  readonly container: unknown[] | JsonObject;
  key: string;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const TEXT_OR_COMMENT = /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*){0,10000}"?|\/\/[^\r\n\x85\u2028\u2029]*|\/\*[^]*?(?:\*\/|$)/;
// eslint-disable-next-line no-control-regex -- DOS ends a file with Ctrl-Z
const ODD =
  /\b(?!true|false|null)(?:[Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|[Nn][Uu][Ll][Ll])\b|[^\S \t\r\n]|[\x85\u200b]|\x1a\s*$/;

/** Outside texts: `True` and `NULL`, and the spaces and line ends that come along from web pages and other systems. */
function mend(text: string): string {
  if (!ODD.test(text)) return text;
  const pieces: string[] = [];
  let mended = '';
  let done = 0;
  for (const { 1: odd, index } of text.matchAll(new RegExp(`${TEXT_OR_COMMENT.source}|(${ODD.source})`, 'g'))) {
    if (odd === undefined) continue;
    const plain = /^\w/.test(odd) ? odd.toLowerCase() : /[\x85\u2028\u2029]/.test(odd) ? '\n' : ' ';
    // Joined in batches, or a file made of such spaces would take many times its size in memory.
    if (pieces.push(text.slice(done, index), plain) > 4096) mended += pieces.splice(0).join('');
    done = index + odd.length;
  }
  return mended + pieces.join('') + text.slice(done);
}

/** Builds the value from the parser's calls, and stops at the first limit that is passed. */
function parse(text: string, limits: JsonLimits, owner: Owner): unknown {
  const top: unknown[] = [];
  const open: Open[] = [{ container: top, key: '' }];
  let values = 0;

  const add = (value: unknown): void => {
    if (++values > limits.values) {
      throw new FileError(`the file is too large: the limit is ${amount(limits.values)} values`);
    }
    const { container, key } = open[open.length - 1];
    if (Array.isArray(container)) container.push(value);
    else if (key !== '__proto__') container[key] = value;
    else Object.defineProperty(container, key, { value, enumerable: true, writable: true, configurable: true });
  };
  const begin = (container: Open['container'], line: number): void => {
    if (open.length > limits.nesting) {
      throw new FileError(`the JSON is nested too deeply at line ${line + 1}: the limit is ${limits.nesting} levels`);
    }
    add(container);
    open.push({ container, key: '' });
  };
  const path = (): Path =>
    open.slice(1).map(({ container, key }) => (Array.isArray(container) ? container.length - 1 : key));

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => begin({}, line),
      onArrayBegin: (_offset, _length, line) => begin([], line),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onLiteralValue: add,
      onObjectProperty(key, _offset, _length, line) {
        const current = open[open.length - 1];
        current.key = key;
        if (!Object.hasOwn(current.container, key)) return;
        const fault = `duplicate key ${quoted(key)} at line ${line + 1}: it is given twice, so keep one`;
        throw new FileError(owner(top[0], path()) + fault);
      },
      onError(code, offset, length, line, column) {
        throw syntaxError(printParseErrorCode(code), text, { offset, length, line, column });
      },
    },
    { allowTrailingComma: true },
  );
  return top[0];
}

/**
 * Reads JSON as people save it: in any common encoding, with any line ends, comments and trailing commas.
 * Throws a `FileError` for anything else, and for a key that is given twice.
 */
export function readJson(content: FileContent, limits: JsonLimits, owner: Owner = () => ''): unknown {
  const text = decodeText(content, limits.fileBytes);
  if (!/\S/.test(text)) throw new FileError('invalid JSON: the file is empty');
  return parse(mend(text), limits, owner);
}
