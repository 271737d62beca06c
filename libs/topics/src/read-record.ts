import { decodeRecord, flawOf, type RecordKinds, UnreadableRecord } from '#surehook/domain';
import type { PlacedRecord } from '#surehook/kafka';
import { log } from '#surehook/runtime';
import { Counter } from 'prom-client';

const unreadable = new Counter({
  name: 'surehook_unreadable_records_total',
  help: "Records on Surehook's inner topics that were no job, retry or fact, and were set aside",
  labelNames: ['topic'],
});

/** A record of one of Surehook's inner topics. What someone else wrote there is set aside, and gives nothing. */
export function readRecord<Kind extends keyof RecordKinds>(
  kind: Kind,
  { topic, partition, offset, value }: PlacedRecord,
): RecordKinds[Kind] | undefined {
  let flaw: string | undefined;
  try {
    const record = decodeRecord<RecordKinds[Kind]>(value);
    flaw = flawOf(kind, record);
    if (!flaw) return record;
  } catch (cause) {
    flaw = (cause as Error).message;
    if (!(cause instanceof UnreadableRecord)) {
      throw new Error(`Partition ${partition.number} of ${topic}, offset ${offset}: ${flaw}`, { cause });
    }
  }
  unreadable.inc({ topic });
  log.error({ topic, partition: partition.number, offset, flaw }, `setting aside a record that is no ${kind}`);
  return undefined;
}
