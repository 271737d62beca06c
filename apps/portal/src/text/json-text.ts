const TOKENS = /"(?:[^"\\]|\\.)*"|\{\s*\}|\[\s*\]|[{}[\],:]|[^\s"{}[\],:]+/g;

/** Indentation multiplies the size of deeply nested text, and nobody reads this much. */
const MAX_LENGTH = 100_000;

/**
 * Lays JSON out by changing only the space between its tokens: parsing and printing it would round big integers and
 * reorder keys. Any other text comes back as it is.
 */
export function indentJson(text: string): string {
  if (text.length > MAX_LENGTH || !isJson(text)) return text;
  let depth = 0;
  const newLine = (): string => `\n${'  '.repeat(depth)}`;
  const place = (token: string): string => {
    if (token === '{' || token === '[') depth++;
    if (token === '}' || token === ']') depth--;
    if (['{', '[', ','].includes(token)) return token + newLine();
    if (['}', ']'].includes(token)) return newLine() + token;
    return token === ':' ? ': ' : token;
  };
  return text.match(TOKENS)!.map(place).join('');
}

export function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** The value of one member of a JSON object, as it is written there. */
export function memberText(object: string, name: string): string | undefined {
  let depth = 0;
  let previous = '';
  let start: number | undefined;
  for (const { 0: token, index } of object.matchAll(TOKENS)) {
    if (depth === 1 && start !== undefined && (token === ',' || token === '}')) return object.slice(start, index);
    if (depth === 1 && token === ':' && previous === JSON.stringify(name)) start = index + 1;
    if (token === '{' || token === '[') depth++;
    if (token === '}' || token === ']') depth--;
    previous = token;
  }
  return undefined;
}
