import type { Fact } from '#surehook/domain';
import { readRecord, type StoredRecord } from '#surehook/kafka';

export function readFacts(records: StoredRecord[]): Fact[] {
  return records.flatMap((record) => readRecord<Fact>(record) ?? []);
}
