import { jsonItems, jsonMembers } from '#surehook/domain';

/** The JSON text that an RFC 6901 pointer names within valid JSON, if there is any. */
export function jsonAt(json: string, pointer: string): string | undefined {
  let text: string | undefined = json.trim();
  for (const step of pointer.split('/').slice(1)) {
    if (text?.startsWith('{')) text = jsonMembers(text).get(step.replaceAll('~1', '/').replaceAll('~0', '~'))?.text;
    else if (text?.startsWith('[') && /^\d+$/.test(step)) text = jsonItems(text)[Number(step)]?.text;
    else return undefined;
  }
  return text;
}

/** A JSON value as a name: a string's content, or else its very text, so that a 64-bit id keeps its digits. */
export function nameOf(json: string | undefined): string | undefined {
  if (json === undefined || json === 'null') return undefined;
  return json.startsWith('"') ? JSON.parse(json) : json;
}
