import { FileError } from './file-error.js';
import { quoted } from './wording.js';

/** By the parser's name for the fault. */
const CAUSES: Readonly<Record<string, string>> = {
  InvalidNumberFormat: 'a number is malformed',
  PropertyNameExpected: 'expected a key in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'expected a colon',
  CommaExpected: 'expected a comma',
  CloseBraceExpected: 'expected }',
  CloseBracketExpected: 'expected ]',
  EndOfFileExpected: 'expected the end of the file',
  UnexpectedEndOfComment: 'a comment is never closed',
  UnexpectedEndOfString: 'a text lacks its closing quote',
  UnexpectedEndOfNumber: 'a number is unfinished',
  InvalidUnicode: 'a \\u escape needs four hexadecimal digits',
  InvalidEscapeCharacter: 'a text has an unknown escape (write a backslash as \\\\)',
  InvalidCharacter: 'a text has a control character (write a tab as \\t)',
};

function causeOf(fault: string, text: string, offset: number, token: string): string {
  const around = text.slice(Math.max(0, offset - 2), offset + 1);
  if (offset >= text.length) return 'the file ends too early';
  if (/^\d,\d$/.test(around)) return 'a number has a comma in it; write decimals with a point, and no separators';
  if (/^['‘’“”„]/.test(token)) return `found ${quoted(token)}; texts and keys need straight double quotes`;
  const notFinite = /^[+-]?(?:nan|inf(?:inity)?)\b/i.exec(text.slice(offset, offset + 10));
  if (notFinite) return `found ${notFinite[0]}, but numbers must be finite`;
  if (fault === 'InvalidSymbol') return `found ${quoted(token)}, which is neither a number nor text in double quotes`;
  return `${CAUSES[fault] ?? 'unexpected text'}${fault.endsWith('Expected') ? `, found ${quoted(token)}` : ''}`;
}

/** `line` and `column` count from 0, as the parser does. */
export function syntaxError(
  fault: string,
  text: string,
  { offset, length, line, column }: Record<'offset' | 'length' | 'line' | 'column', number>,
): FileError {
  const cause = causeOf(fault, text, offset, text.slice(offset, offset + Math.min(length, 40)));
  return new FileError(`invalid JSON at line ${line + 1}, column ${column + 1}: ${cause}`);
}
