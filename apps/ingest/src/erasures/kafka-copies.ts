import type { Settings } from '#surehook/runtime';
import { planTopics, Topics } from '#surehook/topics';

/** Kafka deletes whole segments, and by its default `segment.ms` a record's segment may stay open for a week. */
const SEGMENT_MS = 7 * 24 * 3600_000;

/** When the records that Surehook's topics hold now will all be gone. */
export function kafkaCopiesUntil(settings: Settings): Date {
  const retentions = planTopics(new Topics(''), settings).map(({ config }) => Number(config!['retention.ms']));
  return new Date(Date.now() + Math.max(...retentions) + SEGMENT_MS);
}
