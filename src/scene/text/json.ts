import { printParseErrorCode, visit } from 'jsonc-parser';
import { FileError } from './file-error.js';
import { checkFileSize } from './file-text.js';
import { mend } from './mend.js';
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
  keyCount: number;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Far more than any of our formats has. Objects with millions take seconds to look through. */
const MOST_KEYS = 10_000;

/** An escape in a text costs the parser as much memory as a value does. */
function checkEscapes(text: string, most: number): void {
  let count = 0;
  for (let at = text.indexOf('\\'); at >= 0; at = text.indexOf('\\', at + 2)) {
    if (++count > most) throw new FileError(`the file is too large: the limit is ${amount(most)} escapes in its texts`);
  }
}

/** Builds the value from the parser's calls, and stops at the first limit that is passed. */
function parse(text: string, limits: JsonLimits, owner: Owner): unknown {
  const top: unknown[] = [];
  const open: Open[] = [{ container: top, key: '', keyCount: 0 }];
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
    open.push({ container, key: '', keyCount: 0 });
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
        if (++current.keyCount > MOST_KEYS) {
          throw new FileError(`an object has too many keys at line ${line + 1}: the limit is ${amount(MOST_KEYS)}`);
        }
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
 * Reads JSON as people save it: with any line ends, comments and trailing commas.
 * Throws a `FileError` for anything else, and for a key that is given twice.
 */
export function readJson(text: string, limits: JsonLimits, owner: Owner = () => ''): unknown {
  checkFileSize(text.length, limits.fileBytes);
  if (!/\S/.test(text)) throw new FileError('invalid JSON: the file is empty');
  checkEscapes(text, limits.values);
  return parse(mend(text), limits, owner);
}
