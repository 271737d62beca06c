import { jsonItems, Tag } from '#surehook/domain';
import { jsonAt, nameOf } from '../topics/json-pointer';

/** A long list in a payload must not fill the index. */
const MAX_PAYLOAD_TAGS = 100;

/** The strings and numbers at these JSON pointers, or in lists there. What can be no tag never keeps an event out. */
export function payloadTags(data: string, paths: string[]): string[] {
  const tags = new Set<string>();
  for (const path of paths) {
    const found = jsonAt(data, path) ?? 'null';
    for (const text of found.startsWith('[') ? jsonItems(found).map((item) => item.text) : [found]) {
      const tag = /^["\d-]/.test(text) ? Tag.safeParse(nameOf(text)).data : undefined;
      if (tag !== undefined && tags.add(tag).size === MAX_PAYLOAD_TAGS) return [...tags];
    }
  }
  return [...tags];
}
