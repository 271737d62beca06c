import { Controller, Injectable } from '@nestjs/common';
import { Consume, GROUPS, Kafka, readRecord } from '#surehook/topics';
import { laterFormat, RETRY_TIERS } from '#surehook/domain';
import type { ConsumedRecord, OwnedPartition, Subscription } from '#surehook/kafka';
import { Clock, Lifecycle } from '#surehook/runtime';
import { RetryRouter } from './retry-router';
import { TierQueue } from './tier-queue';

@Injectable()
export class Tiers implements Subscription {
  readonly group = GROUPS.tiers;
  readonly release = 'manual';
  readonly waitsAt = laterFormat;
  readonly topics: string[];

  constructor(kafka: Kafka) {
    this.topics = RETRY_TIERS.map(({ name }) => kafka.topics.retry(name));
  }
}

@Controller()
export class TiersConsumer {
  private readonly queues = new WeakMap<OwnedPartition, TierQueue>();

  constructor(
    private readonly kafka: Kafka,
    private readonly router: RetryRouter,
    private readonly clock: Clock,
    private readonly lifecycle: Lifecycle,
  ) {}

  @Consume(Tiers)
  async wait(records: ConsumedRecord[]): Promise<void> {
    const retries = records.map((record) => readRecord('retry', record));
    for (const [index, record] of records.entries()) {
      const retry = retries[index];
      if (retry) this.queueOf(record.partition).add(retry, record);
      else record.release();
    }
  }

  private queueOf(partition: OwnedPartition): TierQueue {
    let queue = this.queues.get(partition);
    if (!queue) {
      const { delayMs } = RETRY_TIERS.find(({ name }) => this.kafka.topics.retry(name) === partition.topic)!;
      queue = new TierQueue(partition, delayMs, this.router, this.clock, this.lifecycle.stopping);
      this.queues.set(partition, queue);
    }
    return queue;
  }
}
