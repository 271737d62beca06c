import { decodeRecord, type Fact, type Job, UnreadableRecord, type WaitingRetry } from '#surehook/domain';
import { log } from '#surehook/runtime';
import type { StoredRecord } from '#surehook/kafka';

/** A record of one of Surehook's inner topics. What someone else wrote there is logged and gives nothing. */
export function readRecord<T extends Job | WaitingRetry | Fact>(
  record: StoredRecord & { topic?: string },
): T | undefined {
  try {
    return decodeRecord<T>(record.value);
  } catch (err) {
    if (!(err instanceof UnreadableRecord)) throw err;
    log.error({ err, topic: record.topic, offset: record.offset }, 'skipping a record');
    return undefined;
  }
}
