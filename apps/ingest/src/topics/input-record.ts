import { OUTBOX_HEADER, type OutboxHead } from '#surehook/topics';
import type { StoredRecord } from '#surehook/kafka';
import { z } from 'zod';

/** A record of `events` or of a user's topic, fresh from Kafka or kept as a rejected input. */
export interface InputRecord extends StoredRecord {
  /** The name of its source, which is the topic's unless the sources file gives another. */
  topic: string;
  partition: number;
}

const text = z.string().nullish();
// Any producer can write the header. The event's own fields are checked later, with better messages.
const Head = z.looseObject({ outbox: z.string().max(64), row: text, id: text, traceparent: text });

/** Set on a record that the relay made of an outbox row. */
export function outboxHeadOf({ headers }: InputRecord): OutboxHead | undefined {
  const header = headers[OUTBOX_HEADER];
  try {
    return header && Head.parse(JSON.parse(header.toString()));
  } catch {
    return undefined;
  }
}
