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

export const offsetResets = new Counter({
  name: 'surehook_kafka_offset_resets_total',
  help: 'Times that Kafka no longer had the records at the offset of a consumer',
  labelNames: ['group', 'topic'],
});

/** Gives the function that ends the watch. */
export function watchLag({ group, topics }: Subscription, holdings: Holdings): () => void {
  // From zero, or an alert on its increase would miss the first.
  for (const topic of topics) offsetResets.inc({ group, topic }, 0);
  watched.set(holdings, group);
  return () => watched.delete(holdings);
}
