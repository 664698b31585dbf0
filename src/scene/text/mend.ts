// Outside texts and comments, turns what comes along from web pages, scripts and other systems into plain JSON.

/** The parser builds up a run of spaces one by one, at many times its size in memory, so longer ones are cut to this. */
const LONGEST_RUN = 1024;
/** The search goes through a shorter run again from each of its spaces, so this is small. */
const LONG_RUN = 32;

const ODD_SPACES = String.raw`\v\f\xa0\u1680\u2000-\u200b\u202f\u205f\u3000\ufeff`;
const ODD_LINE_END = /[\x85\u2028\u2029]/;
const ODD = [
  String.raw`\b(?!true|false|null)(?:[Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|[Nn][Uu][Ll][Ll])\b`,
  ODD_LINE_END.source,
  String.raw`[${ODD_SPACES}][ \t${ODD_SPACES}]*`,
  String.raw`[ \t]{${LONG_RUN}}[ \t${ODD_SPACES}]*`,
  '```(?=\\s*$)',
  // DOS ends a file with Ctrl-Z.
  String.raw`\x1a\s*$`,
].join('|');
/** A code fence around the whole comes along from a bug report. Its end is among the oddities. */
const FENCE_START = /^(\s*)(```\w*)/;
const COMMENT = String.raw`//[^\r\n\x85\u2028\u2029]*|/\*[^]*?(?:\*/|$)`;

/** The place after the closing quote. */
function endOfText(text: string, from: number): number {
  let at = from;
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at + 1;
}

function plain(odd: string): string {
  if (/^\w/.test(odd)) return odd.toLowerCase();
  return ODD_LINE_END.test(odd) ? '\n' : ' '.repeat(Math.min(odd.length, LONGEST_RUN));
}

export function mend(given: string): string {
  const text = given
    .replace(/^\ufeff+/, '')
    .replace(FENCE_START, (_, before: string, fence: string) => before + plain(fence));
  if (!new RegExp(ODD).test(text)) return text;
  const tokens = new RegExp(`"|${COMMENT}|(${ODD})`, 'g');
  const pieces: string[] = [];
  let mended = '';
  let done = 0;
  for (let token = tokens.exec(text); token; token = tokens.exec(text)) {
    if (token[0] === '"') tokens.lastIndex = endOfText(text, tokens.lastIndex);
    if (token[1] === undefined) continue;
    // Joined in batches, or a file full of oddities would take many times its size in memory.
    if (pieces.push(text.slice(done, token.index), plain(token[1])) > 4096) mended += pieces.splice(0).join('');
    done = tokens.lastIndex;
  }
  return mended + pieces.join('') + text.slice(done);
}
