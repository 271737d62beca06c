import { encoded, API_KEYS, kafkajsExchange, offers, type Question, versionOf } from '../cluster/kafkajs';
import { Reader, Writer } from './bytes';

export interface Metadata {
  clusterId: string;
  controllerId: number;
  brokers: { nodeId: number; host: string; port: number }[];
  topicMetadata: {
    topic: string;
    topicErrorCode: number;
    /** Differs once the topic has been deleted and made again. This and `leaderEpoch` come from Kafka 2.8 on. */
    topicId?: string;
    partitionMetadata: {
      partitionId: number;
      leader: number;
      leaderEpoch?: number;
      replicas: number[];
      isr: number[];
    }[];
  }[];
}

/** The first with topic ids. kafkajs stops at 6. */
const VERSION = 10;
const NO_ID = Buffer.alloc(16);

/** With no topics, of all. Errors stay in the answer, so that one partition without a leader does not fail the rest. */
export function metadataRequest(topics: string[]): Question<Metadata> {
  return (offered) => {
    if (!offers(offered, 'Metadata', VERSION)) {
      const version = versionOf(offered, 'Metadata', 4, 6);
      return kafkajsExchange('Metadata', version, { topics, allowAutoTopicCreation: false });
    }
    const request = { apiKey: API_KEYS.Metadata, apiVersion: VERSION, apiName: 'Metadata' };
    return { request: { ...request, encode: () => encoded(encode(topics)) }, decode };
  };
}

// In this version a length is a varint of one more, 0 stands for null, and each structure ends in optional fields.

function encode(topics: string[]): Buffer {
  const writer = new Writer(topics.reduce((size, topic) => size + 22 + Buffer.byteLength(topic), 10));
  writer.int8(0).unsignedVarint(topics.length > 0 ? topics.length + 1 : 0);
  for (const topic of topics) {
    writer.bytes(NO_ID).unsignedVarint(Buffer.byteLength(topic) + 1);
    writer.bytes(topic).int8(0);
  }
  return writer.int32(0).written; // create nothing, list no grants of cluster or topic, no optional fields
}

function decode(payload: Buffer): Metadata {
  const reader = new Reader(payload);
  const length = (): number => Math.max(0, reader.unsignedVarint() - 1);
  const text = (): string => reader.text(length());
  const numbers = (): number[] => reader.array(() => reader.int32(), length());
  const skipOptional = (): void => {
    for (let left = reader.unsignedVarint(); left > 0; left--) {
      reader.unsignedVarint();
      reader.take(reader.unsignedVarint());
    }
  };
  const structures = <Item>(read: () => Item): Item[] =>
    reader.array(() => {
      const item = read();
      skipOptional();
      return item;
    }, length());

  skipOptional();
  reader.skip(4); // throttle time
  const brokers = structures(() => ({ nodeId: reader.int32(), host: text(), port: reader.int32(), rack: text() }));
  const [clusterId, controllerId] = [text(), reader.int32()];
  const topicMetadata = structures(() => {
    const [topicErrorCode, topic, id] = [reader.int16(), text(), reader.take(16)];
    reader.skip(1); // whether it is internal
    const partitionMetadata = structures(() => {
      const [partitionId, leader, epoch] = [reader.skip(2).int32(), reader.int32(), reader.int32()];
      const [replicas, isr] = [numbers(), numbers(), numbers()];
      return { partitionId, leader, leaderEpoch: epoch < 0 ? undefined : epoch, replicas, isr };
    });
    reader.skip(4); // grants
    const topicId = id.equals(NO_ID) ? undefined : id.toString('base64url');
    return { topic, topicErrorCode, topicId, partitionMetadata };
  });
  return { clusterId, controllerId, brokers, topicMetadata };
}
