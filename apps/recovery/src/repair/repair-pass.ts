import {
  confirmMissing,
  overdueSuspects,
  type Pipeline,
  type Suspect,
  sweepUnheard,
  uncheckedRanges,
} from '#surehook/ledger';
import type { Database, Sql } from '#surehook/postgres';
import { log } from '#surehook/runtime';
import { lastRepair, missingDeliveries, repairedDeliveries } from '../metrics';
import { readIncarnation } from './incarnation';
import { repair } from './repair';
import { markChecked } from './repair-cursors';

/** Audits what has changed since the last pass, and sends again what is missing. Any number of copies may run it. */
export async function repairPass(database: Database, pipeline: Pipeline): Promise<void> {
  const incarnation = await readIncarnation(database);
  // A pass can outlast a failover. What it found before would then send, or tick off, events that it has never seen.
  const write = <T>(work: (sql: Sql) => Promise<T>): Promise<T> =>
    database.transaction(async (sql) => {
      if ((await readIncarnation(sql)) !== incarnation) throw new Error('Postgres was restarted or replaced meanwhile');
      return work(sql);
    });

  let found = 0;
  const mend = async (suspects: Suspect[]): Promise<{ undecided: number }> => {
    const { missing, undecided } = await confirmMissing(database, pipeline, suspects);
    if (missing.length > 0) {
      missingDeliveries.set((found += missing.length));
      log.error({ missing: missing.length }, 'deliveries were lost on their way; sending them again');
      repairedDeliveries.inc(await write((sql) => repair(sql, missing)));
    }
    return { undecided };
  };

  for await (const suspects of overdueSuspects(database)) await mend(suspects);
  for await (const sweep of sweepUnheard(database, await uncheckedRanges(database))) {
    const { undecided } = await mend(sweep.unheard.filter(({ parked }) => !parked));
    if (undecided > 0) break;
    await write((sql) => markChecked(sql, sweep));
    if (pipeline.signal?.aborted) return;
  }

  if (pipeline.stalled.size > 0) return log.warn({ services: [...pipeline.stalled] }, 'repair waits for services');
  missingDeliveries.set(found);
  lastRepair.setToCurrentTime();
}
