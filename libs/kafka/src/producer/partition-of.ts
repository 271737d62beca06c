import { murmur2 } from '../cluster/kafkajs';

/** The partition of a record sent with this `shard`. */
export function partitionOf(shard: number, count: number): number {
  return shard % count;
}

/** The Java client's rule, so that one key keeps its order whoever produces it. */
export function partitionOfKey(key: string | Buffer, count: number): number {
  return (murmur2(key) & 0x7fffffff) % count;
}
