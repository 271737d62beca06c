export { noLeader, type PartitionLayout } from './cluster/cluster';
export { isKafkaDown } from './cluster/is-down';
export { LoginRefused } from './cluster/link';
export type { Offsets } from './cluster/offsets';
export { Consumer } from './consumer/consumer';
export type { ConsumedRecord, KnownTopic, OwnedPartition, Subscription, TopicMemory } from './consumer/subscription';
export { Throttled, TopicWriter } from './foreign/topic-writer';
export {
  type ClusterDescription,
  CreationRefused,
  durabilityFor,
  FULL_REPLICAS,
  KafkaClient,
  type TopicDescription,
  type TopicPlan,
} from './kafka-client';
export { partitionOf, partitionOfKey } from './producer/partition-of';
export { Producer } from './producer/producer';
export type { OutgoingRecord } from './producer/topic-queue';
export type { PlacedRecord } from './read-all';
export { produceRequest } from './wire/produce-request';
export { readBatches } from './wire/read-batches';
export { MAX_EXPANDED_RECORD_BYTES, OVERSIZE_HEADER, type StoredRecord } from './wire/read-record';
export { recordSize } from './wire/write-batch';
