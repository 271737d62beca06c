import { encoded, type Exchange } from '../cluster/kafkajs';
import { groupBy } from '../group-by';
import { Reader, Writer } from './bytes';
import { BATCH_HEADER_BYTES, type RecordContent, recordSize, writeBatch } from './write-batch';

export interface PartitionWrite {
  topic: string;
  partition: number;
  records: readonly RecordContent[];
}

export interface ProduceAnswer {
  partitions: { topic: string; partition: number; errorCode: number }[];
  clientSideThrottleTime: number;
}

const ACKS_ALL = -1;
const REPLICATION_TIMEOUT_MS = 15_000;

/** Produce, version 7. Unlike kafkajs's it gives each partition's outcome, and encodes straight into one buffer. */
export function produceRequest(writes: readonly PartitionWrite[]): Exchange<ProduceAnswer> {
  return {
    request: { apiKey: 0, apiVersion: 7, apiName: 'Produce', encode: () => encoded(encode(writes)) },
    response: { decode, parse: (answer) => answer },
  };
}

function encode(writes: readonly PartitionWrite[]): Buffer {
  let size = 12;
  for (const { topic, records } of writes) {
    size += 14 + Buffer.byteLength(topic) + BATCH_HEADER_BYTES;
    for (const record of records) size += recordSize(record);
  }
  const now = Date.now();
  const byTopic = groupBy(writes, (write) => write.topic);
  const writer = new Writer(size).int16(-1).int16(ACKS_ALL).int32(REPLICATION_TIMEOUT_MS).int32(byTopic.size);
  for (const [topic, partitions] of byTopic) {
    writer.string(topic).int32(partitions.length);
    for (const { partition, records } of partitions) {
      const batchAt = writer.int32(partition).int32(0).at;
      writeBatch(writer, records, now);
      writer.buffer.writeInt32BE(writer.at - batchAt, batchAt - 4);
    }
  }
  return writer.written;
}

function decode(payload: Buffer): ProduceAnswer {
  const reader = new Reader(payload);
  const topics = reader.array(() => {
    const topic = reader.text(reader.int16());
    return reader.array(() => {
      const outcome = { topic, partition: reader.int32(), errorCode: reader.int16() };
      reader.skip(24); // base offset, append time, log start
      return outcome;
    });
  });
  return { partitions: topics.flat(), clientSideThrottleTime: reader.int32() };
}
