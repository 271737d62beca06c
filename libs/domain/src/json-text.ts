// Cuts values out of JSON text without parsing them. All of it takes text that `JSON.parse` has accepted.

const [QUOTE, COMMA, COLON, BACKSLASH] = [0x22, 0x2c, 0x3a, 0x5c];
const opens = (code: number): boolean => code === 0x7b || code === 0x5b;
const closes = (code: number): boolean => code === 0x7d || code === 0x5d;

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); ; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
}

export interface JsonPart {
  text: string;
  /** Levels of objects and arrays: 0 for a scalar. */
  depth: number;
}

/** The items of an array, or the keys and values of an object in turn. */
function parts(container: string): JsonPart[] {
  const found: JsonPart[] = [];
  let [level, deepest, start] = [0, 1, 0];
  for (let at = 0; at < container.length; at++) {
    const code = container.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(container, at);
    else if (opens(code)) {
      if (level === 0) start = at + 1;
      deepest = Math.max(deepest, ++level);
    } else if (closes(code) ? --level === 0 : level === 1 && (code === COMMA || code === COLON)) {
      const text = container.slice(start, at).trim();
      if (text !== '') found.push({ text, depth: deepest - 1 });
      [deepest, start] = [1, at + 1];
    }
  }
  return found;
}

export function jsonItems(array: string): JsonPart[] {
  return parts(array);
}

/** The value of a string. Most have no escape, and cutting off their quotes is far quicker than parsing. */
export function jsonString(text: string): string {
  return text.includes('\\') ? JSON.parse(text) : text.slice(1, -1);
}

/** Of two members with one name the last counts, as in `JSON.parse`. */
export function jsonMembers(object: string): Map<string, JsonPart> {
  const members = new Map<string, JsonPart>();
  const found = parts(object);
  for (let at = 0; at < found.length; at += 2) members.set(jsonString(found[at]!.text), found[at + 1]!);
  return members;
}

export function jsonValue(text: string): JsonPart {
  return parts(`[${text}]`)[0]!;
}
