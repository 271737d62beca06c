export type { PartitionLayout } from './cluster/cluster';
export type { Offsets } from './cluster/offsets';
export { Consumer } from './consumer/consumer';
export type { ConsumedRecord, OwnedPartition, Subscription } from './consumer/subscription';
export {
  type ClusterDescription,
  CreationRefused,
  durabilityFor,
  FULL_REPLICAS,
  KafkaClient,
  type TopicDescription,
  type TopicPlan,
} from './kafka-client';
export { partitionOf } from './producer/partition-of';
export { Producer } from './producer/producer';
export type { OutgoingRecord } from './producer/write-records';
export type { StoredRecord } from './wire/read-batches';
export { recordSize } from './wire/write-batch';
