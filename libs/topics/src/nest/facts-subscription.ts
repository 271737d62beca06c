import type { FactoryProvider } from '@nestjs/common';
import { laterFormat } from '#surehook/domain';
import type { Subscription } from '#surehook/kafka';
import { Kafka } from '../kafka';

/** A provider for `@Consume`: one group's reading of the facts. Nobody waits on them, so they come in large batches. */
export function factsSubscription(group: string): FactoryProvider<Subscription> {
  return {
    provide: `facts for ${group}`,
    inject: [Kafka],
    useFactory: (kafka: Kafka) => ({ group, pace: 'relaxed', topics: [kafka.topics.facts], waitsAt: laterFormat }),
  };
}
