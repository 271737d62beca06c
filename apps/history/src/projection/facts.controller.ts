import { Controller, Injectable } from '@nestjs/common';
import { GROUPS } from '#surehook/domain';
import { Consume, type ConsumedRecord, Kafka, readFacts, type Subscription } from '#surehook/kafka';
import { Database } from '#surehook/postgres';
import { projectFacts } from './project-facts';

@Injectable()
export class FactsSubscription implements Subscription {
  readonly group = GROUPS.history;
  readonly pace = 'relaxed';
  readonly topics: string[];

  constructor(kafka: Kafka) {
    this.topics = [kafka.topics.facts];
  }
}

@Controller()
export class FactsController {
  constructor(private readonly database: Database) {}

  @Consume(FactsSubscription)
  project(records: ConsumedRecord[]): Promise<void> {
    return projectFacts(this.database, readFacts(records));
  }
}
