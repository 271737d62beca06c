import { z } from 'zod';
import { timerDuration, urlOf } from '../setting-types';
import { oneOf, text } from './source-fields';

/** The names that `columns` can rename: the standard layout's, then Debezium's. */
export const OUTBOX_COLUMNS = [
  'id',
  'event_id',
  'event_type',
  'payload',
  'created_at',
  'dispatched_at',
  'tenant_id',
  'subject',
  'subject_version',
  'api_version',
  'traceparent',
  'aggregatetype',
  'aggregateid',
  'type',
] as const;

export const outboxSource = z.strictObject({
  name: text.regex(/^[\w-]{1,64}$/, 'expected up to 64 letters, digits, dashes or underscores'),
  url: text.pipe(urlOf('postgres', 'postgresql')),
  table: text,
  layout: oneOf('standard', 'debezium').default('standard'),
  mode: oneOf('cdc', 'poll').default('cdc'),
  poll_interval: text.pipe(timerDuration).optional(),
  tenant_id: text.max(255).optional(),
  columns: z.partialRecord(z.enum(OUTBOX_COLUMNS), text).default({}),
});

export type OutboxSource = z.output<typeof outboxSource>;
