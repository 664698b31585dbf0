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

function tidyObject(value: JsonObject, { shape }: z.ZodObject, path: PropertyKey[]): JsonObject {
  const tidied: JsonObject = {};
  for (const given of Object.keys(value)) {
    const key = Object.hasOwn(shape, given) ? given : Object.keys(shape).find((k) => folded(k) === folded(given));
    if (key === undefined) {
      const keys = Object.keys(shape);
      const hint = suggestion(given, keys) || `; the keys are ${keys.join(', ')}`;
      throw new PlacedError(path, `has an unknown key ${quoted(given)}${hint}`);
    }
    if (Object.hasOwn(tidied, key)) {
      const first = Object.keys(value).find((other) => folded(other) === folded(key)) ?? key;
      throw new PlacedError(path, `has a duplicate key: ${quoted(first)} and ${quoted(given)} give "${key}" twice`);
    }
    path.push(key);
    tidied[key] = tidy(value[given], shape[key] as Schema, path);
    path.pop();
  }
  return tidied;
}

function tidyVariant(value: JsonObject, schema: z.ZodDiscriminatedUnion, path: PropertyKey[]): JsonObject {
  const { discriminator } = schema.def;
  const options = schema.options as z.ZodObject[];
  const tags = options.map(({ shape }) => (shape[discriminator] as z.ZodLiteral).value);
  const given = Object.keys(value).find((key) => folded(key) === folded(discriminator));
  const misspelt = given ? undefined : Object.keys(value).find((key) => suggestion(key, [discriminator]));
  if (misspelt) throw new PlacedError(path, `has an unknown key ${quoted(misspelt)}; did you mean "${discriminator}"?`);
  const tag = keyword(given && value[given], tags, [...path, discriminator]);
  return tidyObject(value, options[tags.findIndex((other) => other === tag)], path);
}

/** Items are checked one by one, so that a million bad ones cost no more than the first. */
function tidyList(value: unknown[], schema: z.ZodArray, path: PropertyKey[]): unknown[] {
  return value.map((item, index) => {
    path.push(index);
    const tidied = tidy(item, schema.element, path);
    if (value.length > 4) validate(tidied, schema.element, path);
    path.pop();
    return tidied;
  });
}

function tidy(value: unknown, schema: Schema, path: PropertyKey[]): unknown {
  switch (schema._zod.def.type) {
    case 'optional':
    case 'nullable':
      return value === null ? value : tidy(value, (schema as z.ZodOptional).unwrap(), path);
    case 'number':
      return unquotedNumber(value, path);
    case 'boolean':
      return typeof value === 'string' && /^(true|false)$/.test(folded(value)) ? folded(value) === 'true' : value;
    case 'enum':
      return keyword(value, (schema as z.ZodEnum).options, path);
    case 'literal': {
      const choices = [...(schema as z.ZodLiteral).values];
      return keyword(typeof choices[0] === 'number' ? unquotedNumber(value, path) : value, choices, path);
    }
    case 'array':
      return Array.isArray(value) ? tidyList(value, schema as z.ZodArray, path) : value;
    case 'object':
      return isJsonObject(value) ? tidyObject(value, schema as z.ZodObject, path) : value;
    case 'union':
      if (schema instanceof z.ZodDiscriminatedUnion) {
        return isJsonObject(value) ? tidyVariant(value, schema, path) : value;
      }
      return (schema as z.ZodUnion).options.reduce((tidied, option) => tidy(tidied, option, path), value);
    default:
      return value;
  }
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
  const tidied = tidy(value, schema, []);
  validate(tidied, schema, []);
  return tidied as T;
}
