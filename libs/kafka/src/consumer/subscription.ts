import type { ClusterAccess } from '../cluster/cluster';
import type { StoredRecord } from '../wire/read-record';

export interface Subscription {
  /** Without the prefix. */
  readonly group: string;
  readonly topics: readonly string[];
  /** Where the topics are, if not on the service's own cluster. Readiness does not wait for one that fails. */
  readonly cluster?: ClusterAccess;
  /** Where a group with no offsets starts. The default is `earliest`. */
  readonly start?: 'earliest' | 'latest';
  /** `eager` (the default) fetches at once; `relaxed` about five times a second, for larger and cheaper batches. */
  readonly pace?: 'eager' | 'relaxed';
  /**
   * `on-return` (the default) releases the records when the handler resolves. With `manual` it calls `release()` on each,
   * at any time and in any order. Either way, after a throw it is given the unreleased ones again.
   */
  readonly release?: 'on-return' | 'manual';
  /** Kafka deletes a topic's offsets with it. Only a memory outside Kafka tells its successor from a first start. */
  readonly memory?: TopicMemory;
  /** Why a record cannot be handled yet, if it cannot. Its partition then waits at it, and the others go on. */
  readonly waitsAt?: (record: StoredRecord) => string | undefined;
  /**
   * The service is of use without it: after its first join, an outage of Kafka leaves it ready. So does a topic that is
   * missing or forbidden, unless this is `in outages`.
   */
  readonly optional?: boolean | 'in outages';
  /** Whether the handler now fails for a reason outside the service, which then stays ready. */
  isExcused?(): boolean;
  /** Called after each join with every partition now owned, before any of the new ones' records. */
  onAssigned?(partitions: OwnedPartition[]): void;
}

export interface KnownTopic {
  /** Changes when the topic is made again. */
  id: string | undefined;
  /** When the group began to read it, in milliseconds since 1970; 0 if none of it was skipped. */
  since: number;
}

export interface TopicMemory {
  recall(topic: string): Promise<KnownTopic | undefined>;
  keep(topic: string, known: KnownTopic): Promise<void>;
}

/** One unbroken ownership of a partition: the same object across rebalances that leave it here, a new one otherwise. */
export interface OwnedPartition {
  readonly topic: string;
  readonly number: number;
  /** How many partitions the topic had at the last join. */
  readonly count: number;
  /** Aborted when another member may have the partition. Releasing its records then does nothing. */
  readonly revoked: AbortSignal;
  /** No more of its records are handed out until `resume`, which takes effect at once. */
  pause(): void;
  resume(): void;
}

export interface ConsumedRecord extends StoredRecord {
  readonly topic: string;
  readonly partition: OwnedPartition;
  /** Lets the committed offset pass this record. */
  release(): void;
}

export type RecordHandler = (records: ConsumedRecord[]) => Promise<void>;
