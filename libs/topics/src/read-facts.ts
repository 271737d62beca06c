import type { Fact } from '#surehook/domain';
import type { PlacedRecord } from '#surehook/kafka';
import { readRecord } from './read-record';

export function readFacts(records: PlacedRecord[]): Fact[] {
  return records.flatMap((record) => readRecord('fact', record) ?? []);
}
