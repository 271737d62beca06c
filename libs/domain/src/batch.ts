import { hash } from 'node:crypto';

/** An endpoint's `batch`, as it is stored and shown. */
export interface BatchSetting {
  max_events: number;
  /** A duration, such as `5s`. */
  max_wait: string;
}

export const MAX_BATCH_EVENTS = 1000;
/** Of a batch's body. An event that is too large for this goes as a batch of its own. */
export const MAX_BATCH_BYTES = 1024 * 1024;

/** Each member's bytes stay as they are. */
export function batchBody(members: string[]): string {
  return `{"events":[${members.join(',')}]}`;
}

/** How many of the members with these sizes go in one body, from the first. */
export function membersThatFit(sizes: number[]): number {
  let bytes = batchBody([]).length - 1;
  const over = sizes.findIndex((size) => (bytes += size + 1) > MAX_BATCH_BYTES);
  return over < 0 ? sizes.length : Math.max(1, over);
}

/** The `webhook-id` of these events. It holds their number, so that a retry knows when all of them are back. */
export function batchId(eventIds: string[]): string {
  return `batch_${eventIds.length}_${hash('sha256', JSON.stringify(eventIds.toSorted())).slice(0, 32)}`;
}

export const BATCH_ID = /^batch_\d{1,4}_[0-9a-f]{32}$/;

export function sizeOfBatch(id: string): number {
  return parseInt(id.slice('batch_'.length));
}
