import { Controller } from '@nestjs/common';
import type { Job } from '#surehook/domain';
import { Consume, readRecord } from '#surehook/topics';
import type { ConsumedRecord } from '#surehook/kafka';
import { FactLog } from './attempt/fact-log';
import { JobLoader } from './attempt/job-loader';
import { Backlog } from './backlog/backlog';
import { Lanes } from './lanes/lanes';

@Controller()
export class DeliveriesConsumer {
  constructor(
    private readonly lanes: Lanes,
    private readonly loader: JobLoader,
    private readonly backlog: Backlog,
    private readonly facts: FactLog,
  ) {}

  @Consume(Lanes)
  async take(records: ConsumedRecord[]): Promise<void> {
    // A slow endpoint never makes this wait; only the worker's own CPU, Postgres or Kafka can. Then the rest is
    // best left in the partitions, since parking it would add to the load.
    await Promise.all([this.loader.room(), this.backlog.room(), this.facts.room()]);
    for (const record of records) {
      const job = readRecord('job', record);
      if (!job) record.release();
      else if (job.cancel) this.cancel(job, record).catch(() => undefined);
      else this.lanes.take(job, record);
    }
  }

  /** It needs no request, so it does not wait for its endpoint. If the process stops first, the record comes again. */
  private async cancel(job: Job, record: ConsumedRecord): Promise<void> {
    const { kind } = await this.loader.load(job, 0);
    if (kind === 'found') await this.facts.append({ kind: 'cancelled', job, at: Date.now() });
    await this.backlog.remove(job);
    record.release();
  }
}
