// JSON Schema asks for JavaScript's patterns, but tools copy them unchanged from Python, .NET, Java and Go.

const LEADING_FLAGS = /^(\^?)\(\?([ims]+)\)/;
/** One escape, class or start of a named group. The rest of a pattern reads the same in all these languages. */
const OUTSIDE_CLASS = /\\(?:[pP][A-Z]|x\{|.)|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\(\?P<|\(\?P=\w+\)/gsu;
const INSIDE_CLASS = /\[:(\w+):\]|(?:\\[dDsSwW]|\\[pP]\{[^}]*\})-?|-(?=\\[dDsSwWpP])|^\]|\\(?:[pP][A-Z]|x\{|.)/gsu;
/** Without the `u` flag these compile, but as plain letters. */
const NEEDS_UNICODE = /^(?:[^\\]|\\.)*?(?:\\(?:[^\W\dbBcdDfknrsStuvwWx_]|u\{)|\[:\w+:\])/s;

const ANCHORS = new Map([
  ['\\A', '(?<![^])'],
  ['\\Z', '(?![^])'],
  ['\\z', '(?![^])'],
]);
const POSIX_CLASSES = new Map([
  ['alpha', 'A-Za-z'],
  ['alnum', 'A-Za-z0-9'],
  ['digit', '0-9'],
  ['xdigit', '0-9A-Fa-f'],
  ['lower', 'a-z'],
  ['upper', 'A-Z'],
  ['space', '\\s'],
  ['word', '\\w'],
]);

/** Throws for a pattern whose meaning JavaScript cannot give. */
export function compilePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'u');
  } catch (error) {
    const flags = LEADING_FLAGS.exec(pattern)?.[2] ?? '';
    const source = pattern.replace(LEADING_FLAGS, '$1').replace(OUTSIDE_CLASS, translate);
    try {
      return new RegExp(source, `${flags}u`);
    } catch {
      // What is left is mostly a bare `{` or `]`, which the older mode takes for itself.
      if (NEEDS_UNICODE.test(source)) throw error;
      return new RegExp(source, flags);
    }
  }
}

function translate(part: string): string {
  if (part === '(?P<') return '(?<';
  if (part.startsWith('(?P=')) return `\\k<${part.slice(4, -1)}>`;
  if (part.startsWith('\\')) return ANCHORS.get(part) ?? translateEscape(part);
  const opening = part.startsWith('[^') ? '[^' : '[';
  return `${opening}${part.slice(opening.length, -1).replace(INSIDE_CLASS, translateInClass)}]`;
}

function translateInClass(part: string, posixName?: string): string {
  if (posixName) return POSIX_CLASSES.get(posixName) ?? part;
  if (part === ']') return '\\]';
  // Beside a set such as `\w`, a dash cannot make a range, so it stands for itself.
  if (part.endsWith('-') && part !== '\\-') return `${part.slice(0, -1)}\\-`;
  return translateEscape(part);
}

function translateEscape(escape: string): string {
  if (escape === '\\x{') return '\\u{';
  if (/^\\[pP][A-Z]$/.test(escape)) return `${escape.slice(0, 2)}{${escape[2]}}`;
  if (!/^\\[^A-Za-z\d]$/su.test(escape)) return escape;
  // Other languages let any sign be escaped, as in `\-`. With the `u` flag, only its code is sure to be taken.
  const code = escape.codePointAt(1)!;
  return code < 0x100 ? `\\x${code.toString(16).padStart(2, '0')}` : escape.slice(1);
}
