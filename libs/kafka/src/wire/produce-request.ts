import { encoded, kafkajsExchange, type Question, versionOf } from '../cluster/kafkajs';
import { groupBy } from '../group-by';
import { Writer } from './bytes';
import { BATCH_HEADER_BYTES, type RecordContent, recordSize, writeBatch } from './write-batch';

export interface PartitionWrite {
  topic: string;
  partition: number;
  records: readonly RecordContent[];
}

export interface ProduceAnswer {
  topics: { topicName: string; partitions: { partition: number; errorCode: number; baseOffset: string }[] }[];
}

const ACKS_ALL = -1;
const REPLICATION_TIMEOUT_MS = 15_000;

/** The request is encoded straight into one buffer, and is the same in all these versions. kafkajs reads the answer. */
export function produceRequest(writes: readonly PartitionWrite[]): Question<ProduceAnswer> {
  return (offered) => {
    const version = versionOf(offered, 'Produce', 3, 7);
    const { request, decode } = kafkajsExchange<ProduceAnswer>('Produce', version, { acks: ACKS_ALL });
    return { request: { ...request, encode: () => encoded(encode(writes)) }, decode };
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
