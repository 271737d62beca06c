import type { ClusterAccess } from '../cluster/cluster';
import type { StoredRecord } from '../wire/read-batches';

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
  /** The service is of use without it: readiness waits only for its first join, and not for a topic it cannot read. */
  readonly optional?: boolean;
  /** Called after each join with every partition now owned, before any of the new ones' records. */
  onAssigned?(partitions: OwnedPartition[]): void;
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
