import { Injectable } from '@nestjs/common';
import { deliveryId, encodeRecord, type Fact, type Job, jobKey } from '#surehook/domain';
import { Kafka } from '#surehook/topics';
import type { Producer } from '#surehook/kafka';
import { Batcher, startSpan } from '#surehook/runtime';
import { LRUCache } from 'lru-cache';
import { deadDeliveries } from '../metrics';

/** Nobody waits on a fact, and fewer, larger writes cost Kafka a third of the CPU. */
const LINGER_MS = 50;
const MAX_BATCH = 5000;

@Injectable()
export class FactLog {
  private readonly producer: Producer;
  private readonly batcher = new Batcher((facts: Fact[]) => this.write(facts), MAX_BATCH);
  private readonly recentRetries = new LRUCache<string, true>({ max: 50_000 });

  constructor(private readonly kafka: Kafka) {
    this.producer = kafka.producer({ lingerMs: LINGER_MS });
  }

  /** Resolves once Kafka has the fact; rejects only if the process stops first. */
  append(fact: Fact): Promise<void> {
    const ending = fact.kind === 'attempt_failed' ? fact.verdict : fact;
    if ('reason' in ending) {
      deadDeliveries.inc({ reason: ending.reason });
      const attributes = { 'surehook.delivery.id': deliveryId(fact.job), 'surehook.reason': ending.reason };
      startSpan('dead letter', fact.job.traceparent, { attributes }).end();
    }
    if (fact.job.attempt > 1) this.recentRetries.set(jobKey(fact.job), true);
    return this.batcher.add(fact);
  }

  /** While Kafka is away, this stops attempts whose outcome could not be recorded. */
  room(): Promise<void> {
    return this.batcher.room();
  }

  idle(): Promise<void> {
    return this.batcher.idle();
  }

  /** Whether this retry was made lately. After that, the delivery log knows. */
  hasLately(job: Job): boolean {
    return job.attempt > 1 && this.recentRetries.has(jobKey(job));
  }

  private write(facts: Fact[]): Promise<void> {
    const topic = this.kafka.topics.facts;
    return this.producer.send(
      facts.map((fact) => ({
        topic,
        key: String(fact.job.endpoint),
        shard: fact.job.endpoint,
        value: encodeRecord(fact),
      })),
    );
  }
}
