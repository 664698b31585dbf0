// Numbers as people type them.

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** `1,250` is one and a quarter in half of the world, and 1250 in the other half. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2},\d{3}$/;
const GROUPED = /^[+-]?[1-9]\d{0,2}([,.'’\s])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d*)?$/;

/** Takes a decimal point or comma, and grouped thousands. Throws the reason if it is no number, or could be two. */
export function readNumber(typed: string): number {
  const text = typed.trim().replace(/[−–]/g, '-');
  if (AMBIGUOUS.test(text)) {
    throw new RangeError(`“${text}” could be ${text.replace(',', '.')} or ${text.replace(',', '')}: type one of those`);
  }
  const separator = DECIMAL.test(text) ? undefined : GROUPED.exec(text)?.[1];
  const plain = (separator ? text.replaceAll(separator, '') : text).replace(',', '.');
  if (!DECIMAL.test(plain)) throw new RangeError(text ? `“${text}” is not a number` : 'a number is needed');
  if (!Number.isFinite(Number(plain))) throw new RangeError(`“${text}” is too large`);
  return Number(plain) + 0;
}

/** A line for each row. Spaces or semicolons part its numbers, or commas if there are neither. */
export function readRows(typed: string, width: number): number[][] {
  return typed.split('\n').flatMap((raw, index) => {
    const line = raw.replace(/[[\]()]/g, '').replace(/^\s+|[,;\s]+$/g, '');
    if (line === '') return [];
    const cells = line.split(/[;\s]/.test(line) ? /,?[;\s]+/ : ',');
    try {
      if (cells.length !== width) throw new RangeError(`${width} numbers are needed, not ${cells.length}`);
      return [cells.map(readNumber)];
    } catch (error) {
      throw new RangeError(`line ${index + 1}: ${(error as Error).message}`, { cause: error });
    }
  });
}
