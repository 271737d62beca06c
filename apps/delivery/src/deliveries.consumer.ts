import { Controller } from '@nestjs/common';
import type { Fact, Job } from '#surehook/domain';
import { Consume, readRecord } from '#surehook/topics';
import type { ConsumedRecord } from '#surehook/kafka';
import { FactLog } from './attempt/fact-log';
import { JobLoader } from './attempt/job-loader';
import { Backlog } from './backlog/backlog';
import { Lanes } from './lanes/lanes';
import { Turns } from './order/turns';

@Controller()
export class DeliveriesConsumer {
  constructor(
    private readonly lanes: Lanes,
    private readonly loader: JobLoader,
    private readonly backlog: Backlog,
    private readonly facts: FactLog,
    private readonly turns: Turns,
  ) {}

  @Consume(Lanes)
  async take(records: ConsumedRecord[]): Promise<void> {
    // Reading runs far ahead of sending, so that a quiet tenant's job is found behind another's burst. Only full lanes,
    // or a Postgres or Kafka that does not keep up, make this wait.
    await Promise.all([this.lanes.room(), this.loader.room(), this.facts.room()]);
    for (const record of records) {
      const job = readRecord('job', record);
      if (!job) record.release();
      else if (job.cancel) this.cancel(job, record).catch(() => undefined);
      else this.lanes.take(job, record);
    }
  }

  /** It needs no request, so it does not wait for its endpoint. If the process stops first, the record comes again. */
  private async cancel(job: Job, record: ConsumedRecord): Promise<void> {
    const loaded = await this.loader.load(job, 0);
    if (loaded.kind === 'found') {
      const fact: Fact = { kind: 'cancelled', job, at: Date.now() };
      // The next sweep finds the job that this frees.
      if (loaded.state.ordering !== 'none') await this.turns.finish(fact);
      await this.facts.append(fact);
    }
    await this.backlog.remove(job);
    record.release();
  }
}
