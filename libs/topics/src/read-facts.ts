import type { Fact } from '#surehook/domain';
import { readRecord } from './read-record';
import type { StoredRecord } from '#surehook/kafka';

export function readFacts(records: StoredRecord[]): Fact[] {
  return records.flatMap((record) => readRecord<Fact>(record) ?? []);
}
