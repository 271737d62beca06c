import { log } from '#surehook/runtime';
import { Counter, Gauge } from 'prom-client';
import type { Holdings } from './holdings';
import type { Subscription } from './subscription';

const watched = new Map<Holdings, string>();

new Gauge({
  name: 'surehook_kafka_consumer_lag',
  help: 'Records not yet finished with, in the partitions that this process owns',
  labelNames: ['group', 'topic'],
  collect() {
    this.reset();
    for (const [{ partitions }, group] of watched) {
      for (const { topic, end, safeOffset } of partitions) this.inc({ group, topic }, Math.max(0, end - safeOffset));
    }
  },
});

new Gauge({
  name: 'surehook_kafka_waiting_offset',
  help: 'The offset of a record or batch that cannot be read, and at which its partition waits',
  labelNames: ['group', 'topic', 'partition'],
  aggregator: 'max',
  collect() {
    this.reset();
    for (const [{ partitions }, group] of watched) {
      for (const { topic, number, position, unreadableAt } of partitions) {
        if (unreadableAt === position) this.set({ group, topic, partition: number }, position);
      }
    }
  },
});

const offsetResets = new Counter({
  name: 'surehook_kafka_offset_resets_total',
  help: 'Times that Kafka no longer had the records at the offset of a consumer',
  labelNames: ['group', 'topic'],
});

/** Raises the alarm for records that Kafka may have lost before they were read. */
export function reportReset(
  { group }: Subscription,
  place: { topic: string; partition?: number; offset?: number; start?: number },
  message: string,
): void {
  offsetResets.inc({ group, topic: place.topic });
  log.error({ group, ...place }, message);
}

/** Gives the function that ends the watch. */
export function watchLag({ group, topics }: Subscription, holdings: Holdings): () => void {
  // From zero, or an alert on its increase would miss the first.
  for (const topic of topics) offsetResets.inc({ group, topic }, 0);
  watched.set(holdings, group);
  return () => watched.delete(holdings);
}
