import { Controller, Injectable } from '@nestjs/common';
import { GROUPS } from '#surehook/domain';
import { Consume, type ConsumedRecord, Kafka, readFacts, type Subscription } from '#surehook/kafka';
import { Database } from '#surehook/postgres';
import { reopenForLateDeadLetters } from '../replays/catch-up';
import { HealthWatch } from './watch-health';

@Injectable()
export class FactsSubscription implements Subscription {
  readonly group = GROUPS.recovery;
  readonly pace = 'relaxed';
  readonly topics: string[];

  constructor(kafka: Kafka) {
    this.topics = [kafka.topics.facts];
  }
}

@Controller()
export class FactsController {
  constructor(
    private readonly database: Database,
    private readonly health: HealthWatch,
  ) {}

  @Consume(FactsSubscription)
  async take(records: ConsumedRecord[]): Promise<void> {
    const facts = readFacts(records).filter(({ job }) => !job.test);
    await this.health.take(facts);
    await reopenForLateDeadLetters(this.database, facts);
  }
}
