import { compilePattern, readJson } from '#surehook/domain';
import type { TopicSource } from '#surehook/sources';
import { FORMATS, isBinaryCloudEvent } from './formats';
import type { InputRecord } from './input-record';

/** What becomes of a record that its source's `where` leaves out. */
export const SKIPPED = { skipped: true } as const;
export type Skipped = typeof SKIPPED;

const patterns = new WeakMap<TopicSource, (json: string) => boolean>();

/** It asks no more of the record than that its value is JSON: what is left out need not be a valid event. */
export function isLeftOut(record: InputRecord, source: TopicSource): boolean {
  if (source.where === undefined) return false;
  if (!patterns.has(source)) patterns.set(source, compilePattern(source.where, 'where'));
  const isWrapped = source.format === 'debezium' || isBinaryCloudEvent(record);
  return !patterns.get(source)!(isWrapped ? FORMATS[source.format](record).json! : readJson(record.value!).text);
}
