import { Controller } from '@nestjs/common';
import { Consume, factsSubscription, GROUPS, readFacts } from '#surehook/topics';
import type { ConsumedRecord } from '#surehook/kafka';
import { Database } from '#surehook/postgres';
import { projectFacts } from './project-facts';

export const FACTS = factsSubscription(GROUPS.history);

@Controller()
export class FactsController {
  constructor(private readonly database: Database) {}

  @Consume(FACTS.provide)
  project(records: ConsumedRecord[]): Promise<void> {
    return projectFacts(this.database, readFacts(records));
  }
}
