import { jsonItems } from '#surehook/domain';
import { nameOf } from './topics/json-pointer';

/** Channels or tags that travelled as text: a JSON array, or names with commas between. */
export function nameListOf(text: string | null | undefined): unknown[] | undefined {
  if (!text) return undefined;
  return namesInArray(text) ?? text.split(',').flatMap((name) => name.trim() || []);
}

/** Nothing if the text is no JSON array. A number keeps its digits; an object or array stays one, to be refused. */
export function namesInArray(text: string): unknown[] | undefined {
  if (!text.trimStart().startsWith('[')) return undefined;
  try {
    JSON.parse(text);
  } catch {
    return undefined;
  }
  return jsonItems(text).flatMap<unknown>((item) => (item.depth > 0 ? {} : (nameOf(item.text) ?? [])));
}
