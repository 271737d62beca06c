import { Consume } from '#surehook/topics';
import type { ConsumedRecord } from '#surehook/kafka';
import { Database } from '#surehook/postgres';
import { Controller } from '@nestjs/common';
import { keepRejected } from '../rejected/keep-rejected';
import { InputSubscriptions, InputTopics } from './input-topics';
import { isTombstone } from './read-input';
import { RecordIntake } from './record-intake';

@Controller()
export class TopicsController {
  constructor(
    private readonly intake: RecordIntake,
    private readonly topics: InputTopics,
    private readonly database: Database,
  ) {}

  /** After a throw the same records come again, which is harmless: each has an id by then, accepted or rejected. */
  @Consume(InputSubscriptions.provide)
  async handle(consumed: ConsumedRecord[]): Promise<void> {
    const records = consumed
      .map((record) => ({ ...record, topic: this.topics.nameOf(record), partition: record.partition.number }))
      .filter((record) => !isTombstone(record, this.topics.sources.get(record.topic)!));
    const outcomes = await this.intake.take(records);
    await keepRejected(
      this.database,
      outcomes.flatMap((outcome, index) => ('refusal' in outcome ? [{ ...outcome, record: records[index]! }] : [])),
    );
  }
}
