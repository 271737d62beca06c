import { encoded, errorOf, type Exchange } from '../cluster/kafkajs';
import { groupBy } from '../group-by';
import { Reader, Writer } from './bytes';
import type { AbortedTransaction } from './read-batches';

export interface PartitionRead {
  topic: string;
  number: number;
  position: number;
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
  partitions: FetchedPartition[];
  clientSideThrottleTime: number;
}

const MAX_BYTES = 2 * 2 ** 20;
const MAX_PARTITION_BYTES = 2 ** 19;
const READ_COMMITTED = 1;

/**
 * Fetch, version 11. Unlike kafkajs's it keeps one partition's fault from the others, and leaves the batches undecoded.
 * Only the first partition with records may exceed the byte limits, so callers vary the order.
 */
export function fetchRequest(reads: readonly PartitionRead[], maxWaitMs: number): Exchange<FetchAnswer> {
  return {
    request: { apiKey: 1, apiVersion: 11, apiName: 'Fetch', encode: () => encoded(encode(reads, maxWaitMs)) },
    response: { decode, parse: (answer) => answer },
  };
}

function encode(reads: readonly PartitionRead[], maxWaitMs: number): Buffer {
  const byTopic = groupBy(reads, (read) => read.topic);
  let size = 35 + 28 * reads.length;
  for (const topic of byTopic.keys()) size += 6 + Buffer.byteLength(topic);
  const writer = new Writer(size).int32(-1).int32(maxWaitMs).int32(1).int32(MAX_BYTES).int8(READ_COMMITTED);
  writer.int32(0).int32(-1).int32(byTopic.size); // no fetch session
  for (const [topic, partitions] of byTopic) {
    writer.string(topic).int32(partitions.length);
    for (const { number, position } of partitions) {
      writer.int32(number).int32(-1).int64(position).int64(-1).int32(MAX_PARTITION_BYTES);
    }
  }
  return writer.int32(0).string('').written; // no forgotten topics, no rack
}

function decode(payload: Buffer): FetchAnswer {
  const reader = new Reader(payload);
  const clientSideThrottleTime = reader.int32();
  const errorCode = reader.int16();
  if (errorCode !== 0) throw errorOf(errorCode);
  const topics = reader.skip(4).array(() => {
    const topic = reader.text(reader.int16());
    return reader.array(() => ({
      topic,
      number: reader.int32(),
      errorCode: reader.int16(),
      end: reader.skip(8).int64(),
      aborted: reader.skip(8).array(() => ({ producerId: reader.int64(), firstOffset: reader.int64() })),
      batches: reader.bytes(Math.max(0, reader.skip(4).int32()))!,
    }));
  });
  return { partitions: topics.flat(), clientSideThrottleTime };
}
