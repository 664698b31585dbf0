// Pieces of error messages. A file's text is shortened before it goes into one.
import { distance } from 'fastest-levenshtein';

const LONGEST_QUOTE = 200;

export function quoted(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

export function shown(value: unknown): string {
  if (typeof value === 'string') return quoted(value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** 5,000,000 for a count; 1e+12 for what would be too long that way. */
export function amount(value: number): string {
  return Number.isInteger(value) && Math.abs(value) < 1e9 ? value.toLocaleString('en-US') : value.toExponential();
}

/** `; did you mean "velocity"?` if one of the choices is close to the word, and otherwise nothing. */
export function suggestion(word: string, choices: Iterable<string>): string {
  if (word.length > LONGEST_QUOTE) return '';
  const given = word.toLowerCase();
  let best = '';
  let least = Math.max(2, Math.floor(word.length / 3)) + 1;
  for (const choice of choices) {
    const known = choice.toLowerCase();
    const isShortForm = given.length >= 3 && known.startsWith(given);
    if (!isShortForm && Math.abs(known.length - given.length) >= least) continue;
    const edits = Math.min(distance(given, known), isShortForm ? 2 : Infinity);
    if (edits < least && edits < word.length) [best, least] = [choice, edits];
  }
  return best && `; did you mean ${quoted(best)}?`;
}
