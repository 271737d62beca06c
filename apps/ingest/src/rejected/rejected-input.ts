import { printable, TenantId, Timestamp } from '#surehook/domain';
import { pageQuery } from '#surehook/http';
import { z } from 'zod';
import type { InputRecord } from '../topics/input-record';

export const LISTED_BYTES = 4096;

export const RejectedInput = z
  .object({
    id: z.string(),
    rejected_at: Timestamp,
    tenant_id: z.string().nullable().describe('Where it could be read'),
    origin: z.object({
      topic: z.string().describe('Or its `name` in the sources file'),
      partition: z.int(),
      offset: z.int(),
      outbox: z.string().nullable().describe('The name of the outbox, if the record came from one'),
      row: z.string().nullable().describe("That row's primary key"),
    }),
    code: z.string(),
    reason: z.string(),
    size: z.int().describe('Of the value, in bytes'),
    bytes: z.string().describe('The value in base64; in a list, its first 4 KiB'),
    text: z.string().describe('Its first 4 KiB as text, for reading'),
    truncated: z.boolean().describe('The value is longer than `text`'),
    key: z.string().nullable().describe('As text; in a list, its first 4 KiB'),
    headers: z.record(z.string(), z.string()).describe('As text; in a list, the first 4 KiB of each'),
  })
  .meta({ id: 'RejectedInput' });
export type RejectedInput = z.output<typeof RejectedInput>;

export const RejectedFilters = z.object({
  tenant_id: TenantId.optional(),
  source: printable(255).optional().describe('The name of a topic or an outbox'),
  ...pageQuery,
});
export type RejectedFilters = z.output<typeof RejectedFilters>;

export interface RejectedRow {
  position: number;
  id: string;
  rejected_at: Date;
  tenant_id: string | null;
  topic: string;
  partition: number;
  record_offset: number;
  record_timestamp: number;
  outbox: string | null;
  outbox_row: string | null;
  code: string;
  reason: string;
  size: number;
  key: Buffer | null;
  value: Buffer | null;
  headers: string;
}

export function encodeHeaders(headers: InputRecord['headers']): string {
  return JSON.stringify(Object.entries(headers).map(([name, value]) => [name, value.toString('base64')]));
}

export function recordOf(row: RejectedRow): InputRecord {
  const { topic, partition, record_offset: offset, record_timestamp: timestamp, key, value } = row;
  const headers: Record<string, Buffer> = Object.create(null);
  for (const [name, base64] of JSON.parse(row.headers) as [string, string][])
    headers[name] = Buffer.from(base64, 'base64');
  return { topic, partition, offset, timestamp, key, value, headers };
}

/** `maxBytes` is for the key and for each header. */
export function present(row: RejectedRow, maxBytes?: number): RejectedInput {
  const { id, rejected_at, tenant_id, outbox, code, reason, size } = row;
  const { topic, partition, offset, key, value, headers } = recordOf(row);
  const excerpt = (bytes: Buffer): string => bytes.toString('utf8', 0, maxBytes);
  return {
    id,
    rejected_at,
    tenant_id,
    origin: { topic, partition, offset, outbox, row: row.outbox_row },
    code,
    reason,
    size,
    bytes: value?.toString('base64') ?? '',
    text: value?.toString('utf8', 0, LISTED_BYTES) ?? '',
    truncated: size > LISTED_BYTES,
    key: key && excerpt(key),
    headers: Object.fromEntries(Object.entries(headers).map(([name, bytes]) => [name, excerpt(bytes)])),
  };
}
