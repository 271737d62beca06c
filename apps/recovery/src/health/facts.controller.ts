import { Controller } from '@nestjs/common';
import { Consume, factsSubscription, GROUPS, readFacts } from '#surehook/topics';
import type { ConsumedRecord } from '#surehook/kafka';
import { Database } from '#surehook/postgres';
import { reopenForLateFailures } from '../replays/catch-up';
import { HealthWatch } from './watch-health';

export const FACTS = factsSubscription(GROUPS.recovery);

@Controller()
export class FactsController {
  constructor(
    private readonly database: Database,
    private readonly health: HealthWatch,
  ) {}

  @Consume(FACTS.provide)
  async take(records: ConsumedRecord[]): Promise<void> {
    const facts = readFacts(records).filter(({ job }) => !job.test);
    await this.health.take(facts);
    await reopenForLateFailures(this.database, facts);
  }
}
