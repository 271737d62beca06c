export interface PartitionProgress {
  /** Where the partition starts and ends now. */
  start: number;
  end: number;
  committed?: number;
}

/** Whether a group is done with every record below `target` that the partition still holds. */
export function hasPassed(target: number, { start, end, committed = start }: PartitionProgress): boolean {
  const goal = Math.min(target, end);
  // An offset past the end was committed before Kafka lost data. The group has yet to rewind and read what is there.
  return goal <= start || (goal <= committed && committed <= end);
}
