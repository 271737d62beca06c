import { type OutgoingRecord, recordSize } from '#surehook/kafka';
import { MAX_EVENT_RECORD_BYTES } from './topics';

/** Marks a record of `events` as an outbox row, and holds its `OutboxHead` as JSON. The value is the row's payload. */
export const OUTBOX_HEADER = 'surehook-outbox';

/** A row's columns as text, unchecked: ingest judges them, so that a bad row is kept as a rejected input. */
export interface OutboxHead {
  /** The source's name. */
  outbox: string;
  /** The row's primary key, where the table has one. */
  row?: string | null;
  tenant_id?: string | null;
  type?: string | null;
  id?: string | null;
  /** RFC 3339. */
  created?: string | null;
  api_version?: string | null;
  subject?: string | null;
  subject_version?: string | null;
  /** Each is a JSON array, or names with commas between. */
  channels?: string | null;
  tags?: string | null;
  traceparent?: string | null;
  /** A needed column that the row came without. The value then holds all its columns, and it has no `type`. */
  lacks?: string;
  /** Only in a stub: the bytes of a row too large for Kafka, of which the value is the start. */
  size?: number;
}

const STUB_CHARACTERS = 1024;

/** The payload stays apart from the other columns, so that one that is not JSON cannot pass for them. */
export function outboxRecord(topic: string, head: OutboxHead, payload: string | null): OutgoingRecord {
  const record = toRecord(topic, head, payload ?? '');
  const size = recordSize(record);
  if (size <= MAX_EVENT_RECORD_BYTES) return record;
  const clipped = Object.entries(head).map(([name, value]) => [name, value?.slice(0, STUB_CHARACTERS)]);
  return toRecord(topic, { ...Object.fromEntries(clipped), size }, (payload ?? '').slice(0, STUB_CHARACTERS));
}

function toRecord(topic: string, head: OutboxHead, value: string): OutgoingRecord {
  // As bytes, which are measured for free and which the garbage collector does not copy while they wait.
  const headers = { [OUTBOX_HEADER]: Buffer.from(JSON.stringify(head)) };
  return { topic, key: head.tenant_id ?? head.outbox, value: Buffer.from(value), headers };
}
