import { decodeRecord, type Fact, UnreadableRecord } from '#surehook/domain';
import type { StoredRecord } from '#surehook/kafka';
import { log } from '#surehook/runtime';

export function readFacts(records: StoredRecord[]): Fact[] {
  return records.flatMap(({ value, offset }) => {
    try {
      return decodeRecord<Fact>(value);
    } catch (error) {
      if (!(error instanceof UnreadableRecord)) throw error;
      log.warn({ offset }, 'skipped a record on the facts topic that Surehook did not write');
      return [];
    }
  });
}
