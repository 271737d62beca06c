import { Invalid } from '#surehook/domain';
import type { Selector, TopicSource } from '#surehook/sources';
import { isUtf8 } from 'node:buffer';
import { textOf } from '../draft';
import { nameListOf, namesInArray } from '../name-list';
import { debeziumName } from './debezium';
import type { InputRecord } from './input-record';
import { jsonAt, nameOf } from './json-pointer';

export const SELECTED_FIELDS = ['tenant_id', 'type', 'id', 'subject', 'channels', 'tags'] as const;
export type SelectedField = (typeof SELECTED_FIELDS)[number];

/** Where Debezium's outbox router puts them. */
const DEBEZIUM: Partial<Record<SelectedField, Selector>> = {
  type: { header: 'eventType' },
  id: { header: 'id' },
  subject: { key: true },
};

export function selectorOf(source: TopicSource, field: SelectedField): Selector | undefined {
  return source[field] ?? (source.format === 'debezium' ? DEBEZIUM[field] : undefined);
}

/** What the source's selector for `field` finds in a record, if it has one and it finds anything. */
export function select(
  source: TopicSource,
  field: SelectedField,
  record: InputRecord,
  json?: string,
): string | undefined {
  const selector = selectorOf(source, field);
  if (typeof selector !== 'object') return selector;
  if ('field' in selector) return (json && nameOf(jsonAt(json, selector.field))) || undefined;
  const bytes = 'key' in selector ? record.key : record.headers[selector.header];
  if (!bytes) return undefined;
  const pointer = 'key' in selector && selector.key !== true ? selector.key : undefined;
  // An id may have any form, such as the 16 bytes of a UUID.
  if (field === 'id' && !pointer && !isUtf8(bytes)) return bytes.toString('hex');
  const text = textOf(bytes, field);
  const name = source.format === 'debezium' ? debeziumName(text) : text;
  return (name && pointer ? nameInKey(name, pointer, field) : name) || undefined;
}

/** As `select`, for a list. Commas part names only in a header or in fixed text: elsewhere they belong to the name. */
export function selectList(
  source: TopicSource,
  field: 'channels' | 'tags',
  record: InputRecord,
  json?: string,
): unknown[] | undefined {
  const [selector, text] = [source[field], select(source, field, record, json)];
  if (text === undefined) return undefined;
  return typeof selector === 'object' && !('header' in selector) ? (namesInArray(text) ?? [text]) : nameListOf(text);
}

function nameInKey(key: string, pointer: string, field: SelectedField): string | undefined {
  try {
    JSON.parse(key);
  } catch {
    throw Invalid.field(field, `is taken from ${pointer} in the key, which is not JSON`);
  }
  return nameOf(jsonAt(key, pointer));
}

export function describeSelector(selector: Exclude<Selector, string>): string {
  if ('key' in selector) return selector.key === true ? 'key' : `${selector.key} in its key`;
  return 'header' in selector ? `header ${selector.header}` : `field ${selector.field}`;
}
