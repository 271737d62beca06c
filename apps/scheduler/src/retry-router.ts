import { Injectable } from '@nestjs/common';
import { deliveryId, encodeRecord, nextTier, type WaitingRetry } from '#surehook/domain';
import { Kafka } from '#surehook/topics';
import type { OutgoingRecord, Producer } from '#surehook/kafka';
import { startSpan, traceparentOf } from '#surehook/runtime';

export type Retry = Omit<WaitingRetry, 'leaves_at'>;

/** Sends each retry on: to the next tier, or to the worker once it is due. */
@Injectable()
export class RetryRouter {
  private readonly producer: Producer;

  constructor(private readonly kafka: Kafka) {
    this.producer = kafka.producer();
  }

  route(retries: Retry[]): Promise<void> {
    const now = Date.now();
    return this.producer.send(retries.map((retry) => this.recordFor(retry, now)));
  }

  private recordFor(retry: Retry, now: number): OutgoingRecord {
    const { job, failed_at } = retry;
    const [key, shard] = [String(job.endpoint), job.endpoint];
    const tier = nextTier(retry, now);
    if (tier) {
      const value = encodeRecord({ ...retry, leaves_at: now + tier.delayMs });
      return { topic: this.kafka.topics.retry(tier.name), key, shard, value };
    }
    // Written afterwards, since no process need live as long as the wait.
    const attributes = { 'surehook.delivery.id': deliveryId(job), 'surehook.attempt': job.attempt };
    const span = startSpan('wait for retry', job.traceparent, { startTime: failed_at, attributes });
    span.end(now);
    const value = encodeRecord({ ...job, traceparent: traceparentOf(span) });
    return { topic: this.kafka.topics.deliveries, key, shard, value };
  }
}
