// Checks parsed JSON against a zod schema, after bringing what people type into the schema's own spelling.
import * as z from 'zod';
import { FileError } from './file-error.js';
import { isJsonObject, type JsonObject, type Path } from './json.js';
import { amount, quoted, shown, suggestion } from './wording.js';

type Schema = z.core.$ZodType;

/** A fault at a place in the file. The reader of a format words the place. */
export class PlacedError extends FileError {
  readonly path: Path;
  readonly fault: string;

  constructor(path: Path, fault: string) {
    super(`${pathText(path) || 'the file'} ${fault}`);
    this.path = [...path];
    this.fault = fault;
  }
}

/** `shapes[0].radius` */
export function pathText(path: Path): string {
  return path.map((key, i) => (typeof key === 'number' ? `[${key}]` : `${i ? '.' : ''}${String(key)}`)).join('');
}

/** Keys and keywords are compared in this form. */
export const folded = (word: string): string => word.trim().toLowerCase();

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const TYPE_NAMES: Readonly<Record<string, string>> = {
  number: 'a finite number',
  int: 'a whole number',
  string: 'text in quotes',
  boolean: 'true or false',
  array: 'a list in [ ]',
  object: 'an object in { }',
};

/** A number in quotes becomes that number; any other value stays as it is. */
export function unquotedNumber(value: unknown, path: Path): unknown {
  if (typeof value !== 'string') return value;
  const text = value.trim().replace('\u2212', '-');
  if (NUMBER.test(text)) return Number(text);
  if (text.length > 64 || !/^[+-]?[\d.,'’_\s]*\d$/.test(text)) return value;
  throw new PlacedError(path, `is ambiguous: write ${quoted(value)} with a decimal point, and no commas or separators`);
}

function keyword(value: unknown, choices: readonly unknown[], path: Path): unknown {
  if (choices.includes(value)) return value;
  const words = choices.map(String);
  const index = typeof value === 'string' ? words.map(folded).indexOf(folded(value)) : -1;
  if (index >= 0) return choices[index];
  if (value === undefined) throw new PlacedError(path, `is missing: give ${words.join(' or ')}`);
  const hint = typeof value === 'string' ? suggestion(value, words) : '';
  throw new PlacedError(path, `must be ${words.join(' or ')}, got ${shown(value)}${hint}`);
}

/** Brings a value into a schema's own spelling. `path` is the value's place, and is left as it was. */
type Tidier = (value: unknown, path: PropertyKey[]) => unknown;

function objectTidier({ shape }: z.ZodObject): Tidier {
  const keys = Object.keys(shape);
  const tidiers = new Map(keys.map((key) => [key, tidierOf(shape[key] as Schema)]));
  return (value, path) => {
    if (!isJsonObject(value)) return value;
    const tidied: JsonObject = {};
    for (const given of Object.keys(value)) {
      const key = tidiers.has(given) ? given : keys.find((known) => folded(known) === folded(given));
      if (key === undefined) {
        const hint = suggestion(given, keys) || `; the keys are ${keys.join(', ')}`;
        throw new PlacedError(path, `has an unknown key ${quoted(given)}${hint}`);
      }
      if (Object.hasOwn(tidied, key)) {
        const first = Object.keys(value).find((other) => folded(other) === folded(key)) ?? key;
        throw new PlacedError(path, `has a duplicate key: ${quoted(first)} and ${quoted(given)} give "${key}" twice`);
      }
      path.push(key);
      tidied[key] = tidiers.get(key)?.(value[given], path);
      path.pop();
    }
    return tidied;
  };
}

/** The variants of all our formats are told apart by this key. */
const TAG = 'type';

function variantTidier(variants: readonly z.ZodObject[]): Tidier {
  const tags: unknown[] = variants.map(({ shape }) => (shape[TAG] as z.ZodLiteral).value);
  const tidiers = variants.map(objectTidier);
  return (value, path) => {
    if (!isJsonObject(value)) return value;
    const given = Object.keys(value).find((key) => folded(key) === TAG);
    const misspelt = given ? undefined : Object.keys(value).find((key) => suggestion(key, [TAG]));
    if (misspelt) throw new PlacedError(path, `has an unknown key ${quoted(misspelt)}; did you mean "${TAG}"?`);
    return tidiers[tags.indexOf(keyword(given && value[given], tags, [...path, TAG]))](value, path);
  };
}

/** Items are checked one by one, so that a million bad ones cost no more than the first. */
function listTidier({ element }: z.ZodArray): Tidier {
  const tidy = tidierOf(element);
  return (value, path) => {
    if (!Array.isArray(value)) return value;
    return value.map((item, index) => {
      path.push(index);
      const tidied = tidy(item, path);
      if (value.length > 4) validate(tidied, element, path);
      path.pop();
      return tidied;
    });
  };
}

function unquotedFlag(value: unknown): unknown {
  return typeof value === 'string' && /^(true|false)$/.test(folded(value)) ? folded(value) === 'true' : value;
}

function tidierOf(schema: Schema): Tidier {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) {
    const tidy = tidierOf(schema.unwrap());
    return (value, path) => (value === null ? value : tidy(value, path));
  }
  if (schema instanceof z.ZodNumber) return unquotedNumber;
  if (schema instanceof z.ZodBoolean) return unquotedFlag;
  if (schema instanceof z.ZodEnum) return (value, path) => keyword(value, schema.options, path);
  if (schema instanceof z.ZodLiteral) {
    const choices = [...schema.values];
    return (value, path) =>
      keyword(typeof choices[0] === 'number' ? unquotedNumber(value, path) : value, choices, path);
  }
  if (schema instanceof z.ZodArray) return listTidier(schema);
  if (schema instanceof z.ZodObject) return objectTidier(schema);
  if (schema instanceof z.ZodDiscriminatedUnion) return variantTidier(schema.options as z.ZodObject[]);
  const tidiers = schema instanceof z.ZodUnion ? schema.options.map(tidierOf) : [];
  return (value, path) => tidiers.reduce((tidied, tidy) => tidy(tidied, path), value);
}

/** The wording for a schema that brings none of its own. */
function expectation(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type') return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
  if (issue.code !== 'too_small' && issue.code !== 'too_big') return undefined;
  const [limit, inclusive, exclusive] =
    issue.code === 'too_small' ? [issue.minimum, 'at least', 'above'] : [issue.maximum, 'at most', 'below'];
  const bound = `${issue.inclusive ? inclusive : exclusive} ${amount(Number(limit))}`;
  return issue.origin === 'array' ? `must hold ${bound}` : `must be ${bound}`;
}

function validate(value: unknown, schema: Schema, path: Path): void {
  if (z.safeParse(schema, value).success) return;
  for (const issue of z.safeParse(schema, value, { error: expectation, reportInput: true }).error?.issues ?? []) {
    const got = issue.code === 'custom' ? '' : `, got ${shown(issue.input)}`;
    throw new PlacedError([...path, ...issue.path], issue.input === undefined ? 'is missing' : issue.message + got);
  }
}

/**
 * Accepts keys and keywords in any letter case, and numbers and flags in quotes. Throws a `PlacedError` for the first
 * fault; an unknown key is one, and gets a suggestion. The schema checks only: its defaults and transforms are not used.
 */
export function conform<T>(value: unknown, schema: z.ZodType<T, T>): T {
  const tidied = tidierOf(schema)(value, []);
  validate(tidied, schema, []);
  return tidied as T;
}
