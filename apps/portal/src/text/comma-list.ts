import { isJson } from './json-text';

/** An entry in quotes, up to the next comma; or else whatever stands before that comma. */
const ENTRIES = /\s*("(?:[^"\\]|\\.)*")\s*(?:,|$)|([^,]+),?/g;

/** A list as one line to edit. An entry that has a comma, or would otherwise not be read back, is put in quotes. */
export function writeList(entries: string[]): string {
  return entries.map((entry) => (/^[\s"]|,|\s$/.test(entry) ? JSON.stringify(entry) : entry)).join(', ');
}

export function readList(text: string): string[] {
  return [...text.matchAll(ENTRIES)]
    .map(([, quoted, plain]): string => (quoted && isJson(quoted) ? JSON.parse(quoted) : (quoted ?? plain!).trim()))
    .filter(Boolean);
}
