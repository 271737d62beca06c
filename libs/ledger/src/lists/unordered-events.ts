import type { Parameters } from './in-index-order';

/**
 * An item of `FROM`: the events, or those with a tag. The index of tags has no order, so all that have the tag are read
 * and sorted. Without `OFFSET 0` the planner would rather walk a whole feed in order.
 */
export function eventsWith(tag: string | undefined, parameters: Parameters): string {
  if (tag === undefined) return 'surehook.events';
  return `(SELECT * FROM surehook.events WHERE tags @> ${parameters.add([tag])} OFFSET 0)`;
}

/** The same for a subject, in any feed. */
export function eventsAbout(subject: string, parameters: Parameters): string {
  return `(SELECT * FROM surehook.events WHERE subject = ${parameters.add(subject)} OFFSET 0)`;
}
