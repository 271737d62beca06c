import { Wakeup } from '../wakeup';
import type { Partition } from './partition';

/** What the loops of one consumer share: the partitions owned, and a wake-up for any change to them. */
export class Holdings {
  partitions: Partition[] = [];
  readonly changes = new Wakeup();

  find(topic: string, number: number): Partition | undefined {
    return this.partitions.find((partition) => partition.number === number && partition.topic === topic);
  }

  /** Revokes whatever is not among `partitions`. */
  replace(partitions: Partition[]): void {
    const lost = this.partitions.filter((partition) => !partitions.includes(partition));
    this.partitions = partitions;
    for (const partition of lost) partition.revoke();
    this.changes.wake();
  }
}

/** The same items, starting at another one each turn. */
export function rotated<Item>(items: Item[], turn: number): Item[] {
  const first = turn % items.length;
  return [...items.slice(first), ...items.slice(0, first)];
}
