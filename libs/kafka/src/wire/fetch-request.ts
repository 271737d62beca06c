import { errorOf, kafkajsExchange, type Question, versionOf } from '../cluster/kafkajs';
import { groupBy } from '../group-by';
import { Reader } from './bytes';
import type { AbortedTransaction } from './read-batches';

export interface PartitionRead {
  topic: string;
  number: number;
  position: number;
  /** With it, the broker refuses the read if there has been an election since. */
  leaderEpoch?: number;
}

export interface FetchedPartition {
  topic: string;
  number: number;
  errorCode: number;
  /** The end of what is committed. */
  end: number;
  aborted: AbortedTransaction[];
  batches: Buffer;
}

export interface FetchAnswer {
  /** None when a quota has been used up. The link then holds the next request back for as long as the broker asks. */
  partitions: FetchedPartition[];
  clientSideThrottleTime: number;
}

export const OFFSET_OUT_OF_RANGE = 1;

const MAX_BYTES = 2 * 2 ** 20;
const MAX_PARTITION_BYTES = 2 ** 19;

/**
 * kafkajs writes the request. The answer is read here, to keep one partition's fault from the others and to leave the
 * batches undecoded. Only the first partition with records may exceed the byte limits, so callers vary the order.
 */
export function fetchRequest(reads: readonly PartitionRead[], maxWaitTime: number): Question<FetchAnswer> {
  const topics = [...groupBy(reads, ({ topic }) => topic)].map(([topic, ofTopic]) => ({
    topic,
    partitions: ofTopic.map(({ number, position, leaderEpoch }) => ({
      partition: number,
      currentLeaderEpoch: leaderEpoch,
      fetchOffset: position,
      maxBytes: MAX_PARTITION_BYTES,
    })),
  }));
  return (offered) => {
    // From version 11 on, a broker that has lost the lead still answers, late, and never says that it has lost it.
    const version = versionOf(offered, 'Fetch', 4, 10);
    const { request } = kafkajsExchange('Fetch', version, { maxWaitTime, minBytes: 1, maxBytes: MAX_BYTES, topics });
    return { request, decode: (payload) => readFetchAnswer(payload, version) };
  };
}

export function readFetchAnswer(payload: Buffer, version: number): FetchAnswer {
  const reader = new Reader(payload);
  const throttleMs = reader.int32();
  if (version >= 7) {
    const errorCode = reader.int16();
    if (errorCode !== 0) throw errorOf(errorCode);
    reader.skip(4); // session
  }
  const topics = reader.array(() => {
    const topic = reader.text(reader.int16());
    return reader.array(() => {
      const [number, errorCode] = [reader.int32(), reader.int16()];
      const [highWatermark, lastStable] = [reader.int64(), reader.int64()];
      if (version >= 5) reader.skip(8); // log start
      const aborted = reader.array(() => ({ producerId: reader.int64(), firstOffset: reader.int64() }));
      const batches = reader.take(Math.max(0, reader.int32()));
      return { topic, number, errorCode, end: lastStable < 0 ? highWatermark : lastStable, aborted, batches };
    });
  });
  // Before version 8, the broker has done the waiting itself.
  return { partitions: topics.flat(), clientSideThrottleTime: version >= 8 ? throttleMs : 0 };
}
