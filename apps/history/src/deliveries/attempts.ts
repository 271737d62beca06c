import { Injectable } from '@nestjs/common';
import { parseDeliveryId, Timestamp, traceIdOf } from '#surehook/domain';
import { DeliveryLog } from '#surehook/ledger';
import { type Caller, decodeCursor, type Page, pageQuery, toPage } from '#surehook/http';
import { Database } from '#surehook/postgres';
import { z } from 'zod';

export const Attempt = z
  .object({
    number: z.int().describe('From 1, over all runs'),
    run: z.int().describe('1 at first; each replay starts another'),
    started_at: Timestamp,
    duration_ms: z.int(),
    status_code: z.int().nullable().describe('Null when no answer came'),
    error: z.string().nullable().describe('Null after a success'),
    response_body: z.string().nullable().describe('The first 4 KiB of the answer'),
    url: z.string(),
    trace_id: z.string(),
  })
  .meta({ id: 'Attempt' });
export type Attempt = z.output<typeof Attempt>;

export const AttemptFilters = z.object(pageQuery);
export type AttemptFilters = z.output<typeof AttemptFilters>;

const ATTEMPTS = `
  SELECT row_number() OVER (ORDER BY started_at, run, attempt) AS number,
         run, started_at, duration_ms, status_code, error, response_body, url, traceparent
  FROM surehook_history.attempts WHERE endpoint = $1 AND sequence = $2 ORDER BY number OFFSET $3 LIMIT $4`;

@Injectable()
export class Attempts {
  constructor(
    private readonly database: Database,
    private readonly log: DeliveryLog,
  ) {}

  async list(caller: Caller, deliveryId: string, { cursor, limit }: AttemptFilters): Promise<Page<Attempt>> {
    const { endpoint, sequence } = parseDeliveryId((await this.log.get(caller, deliveryId)).id)!;
    const rows = await this.database.query<Omit<Attempt, 'trace_id'> & { traceparent: string }>(ATTEMPTS, [
      endpoint,
      sequence,
      decodeCursor(z.int32().min(0), cursor) ?? 0,
      limit + 1,
    ]);
    return toPage(
      rows,
      limit,
      (row) => row.number,
      ({ traceparent, ...row }) => ({ ...row, trace_id: traceIdOf(traceparent) }),
    );
  }
}
