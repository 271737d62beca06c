import { z } from 'zod';
import { postgresUrl, timerDuration } from '#surehook/runtime';
import { oneOf, text } from './source-fields';

/** What the relay reads of a row, under the standard layout's names. */
export const OUTBOX_FIELDS = [
  'event_id',
  'event_type',
  'payload',
  'created_at',
  'dispatched_at',
  'tenant_id',
  'subject',
  'subject_version',
  'api_version',
  'channels',
  'tags',
  'traceparent',
] as const;

/** The names that `columns` can rename: the standard layout's, then Debezium's. */
const OUTBOX_COLUMNS = ['id', ...OUTBOX_FIELDS, 'aggregatetype', 'aggregateid', 'type'] as const;

export const outboxSource = z.strictObject({
  name: text.regex(/^[\w-]{1,64}$/, 'expected up to 64 letters, digits, dashes or underscores'),
  url: text.pipe(postgresUrl),
  table: text,
  layout: oneOf('standard', 'debezium').default('standard'),
  mode: oneOf('cdc', 'poll').default('cdc'),
  poll_interval: text.pipe(timerDuration).optional(),
  tenant_id: text.max(255).optional(),
  columns: z.partialRecord(z.enum(OUTBOX_COLUMNS), text).default({}),
});

export type OutboxSource = z.output<typeof outboxSource>;
