import { jsonItems, MAX_TAGS, Tag } from '#surehook/domain';
import { nameOf } from './topics/json-pointer';

/** Channels or tags that travelled as text: a JSON array, or names with commas between. */
export function nameListOf(text: string | null | undefined): unknown[] | undefined {
  if (!text) return undefined;
  return namesInArray(text) ?? text.split(',').flatMap((name) => name.trim() || []);
}

/**
 * For an outbox's column or a CloudEvent's extension, which may have had its name before Surehook read it. So whatever
 * it holds, the event is accepted, with the first names that fit.
 */
export function usableNames(given: unknown): unknown[] | undefined {
  if (given == null) return undefined;
  const names = Array.isArray(given) ? given : typeof given === 'object' ? [] : nameListOf(String(given));
  return names?.filter((name) => Tag.safeParse(name).success).slice(0, MAX_TAGS);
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
