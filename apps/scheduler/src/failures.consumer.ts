import { Controller } from '@nestjs/common';
import { Consume, factsSubscription, GROUPS, readRecord } from '#surehook/topics';
import { dueAt, type Fact } from '#surehook/domain';
import type { ConsumedRecord } from '#surehook/kafka';
import { type Retry, RetryRouter } from './retry-router';

/** Nearly all facts are successes, which need not be parsed. Inside a JSON string the quotes would be escaped. */
const SUCCESS = Buffer.from('"kind":"attempt_succeeded"');

export const FACTS = factsSubscription(GROUPS.scheduler);

/** A repeated fact gives the same job again, and the worker drops the second, so a chain of retries never forks. */
@Controller()
export class FailuresConsumer {
  constructor(private readonly router: RetryRouter) {}

  @Consume(FACTS.provide)
  schedule(records: ConsumedRecord[]): Promise<void> {
    const facts = records.filter(({ value }) => !value?.includes(SUCCESS)).map((record) => readRecord('fact', record));
    return this.router.route(facts.flatMap(retryOf));
  }
}

function retryOf(fact: Fact | undefined): Retry[] {
  if (fact?.kind !== 'attempt_failed' || fact.verdict.kind !== 'retry') return [];
  const job = { ...fact.job, attempt: fact.job.attempt + 1, client_errors: fact.verdict.client_errors };
  return [{ job, failed_at: fact.at, due_at: dueAt(fact)! }];
}
