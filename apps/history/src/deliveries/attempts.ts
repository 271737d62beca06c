import { Injectable } from '@nestjs/common';
import {
  cutPayload,
  NotFound,
  parseDeliveryId,
  Shaping,
  shapingOf,
  Timestamp,
  traceIdOf,
  webhookBody,
  type DeliveryKey,
} from '#surehook/domain';
import { type BodySource, DeliveryLog, readBodySource, WAS_TRUNCATED } from '#surehook/ledger';
import { type Caller, decodeCursor, type Page, pageQuery, toPage } from '#surehook/http';
import { Database } from '#surehook/postgres';
import { Shaper } from '#surehook/transform';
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
    response_truncated: z.boolean().describe('The answer was longer than that'),
    shaping: Shaping.nullable().describe('How its body was made. Null if release 0.1.0 made it'),
    url: z.string(),
    trace_id: z.string(),
  })
  .meta({ id: 'Attempt' });
export type Attempt = z.output<typeof Attempt>;

export const AttemptFilters = z.object(pageQuery);
export type AttemptFilters = z.output<typeof AttemptFilters>;

export const BodyFilters = z.object({
  attempt: z.coerce.number().pipe(z.int32().min(1)).optional().describe("An attempt's `number`. By default the latest"),
});
export type BodyFilters = z.output<typeof BodyFilters>;

export const DeliveryBody = z
  .object({
    body: z.string().describe('Empty if there is an `error`'),
    error: z.string().nullable().describe('Why the transformation gave no body'),
    request: z
      .object({ method: z.string(), url: z.string(), headers: z.record(z.string(), z.string()) })
      .nullable()
      .describe('What the transformation set beside the body, if there is one'),
    attempt: z.int().nullable().describe('Its `number`; null if none has been made'),
    shaping: Shaping,
    recorded: z
      .boolean()
      .describe("False if no attempt says how it was made, so that it follows the endpoint's present settings"),
  })
  .meta({ id: 'DeliveryBody' });
export type DeliveryBody = z.output<typeof DeliveryBody>;

const ATTEMPTS = `
  SELECT row_number() OVER (ORDER BY started_at, run, attempt) AS number,
         run, started_at, duration_ms, status_code, error, response_body, url, traceparent, shaping::json,
         ${WAS_TRUNCATED} AS response_truncated
  FROM surehook.attempts WHERE endpoint = $1 AND sequence = $2`;

const PAGE = `${ATTEMPTS} ORDER BY number OFFSET $3 LIMIT $4`;
const ONE = `SELECT number, shaping FROM (${ATTEMPTS}) made WHERE number = coalesce($3, number) ORDER BY number DESC LIMIT 1`;

@Injectable()
export class Attempts {
  constructor(
    private readonly database: Database,
    private readonly log: DeliveryLog,
    private readonly shaper: Shaper,
  ) {}

  async list(caller: Caller, deliveryId: string, { cursor, limit }: AttemptFilters): Promise<Page<Attempt>> {
    const { endpoint, sequence } = await this.keyOf(caller, deliveryId);
    const rows = await this.database.lists
      .of(caller.tenantId)
      .query<Omit<Attempt, 'trace_id'> & { traceparent: string }>(PAGE, [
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

  /** Makes an attempt's body again, from its event and its shaping. */
  async body(caller: Caller, deliveryId: string, { attempt }: BodyFilters): Promise<DeliveryBody> {
    const { id, erased } = await this.log.get(caller, deliveryId);
    const key = parseDeliveryId(id)!;
    const [made] = await this.database.query<Pick<Attempt, 'number' | 'shaping'>>(ONE, [
      key.endpoint,
      key.sequence,
      attempt,
    ]);
    if (!made && attempt !== undefined) throw new NotFound('attempt');
    const source = await readBodySource(this.database, key, made?.shaping);
    return {
      ...(erased
        ? { body: source.envelope, error: null, request: null }
        : await this.shape(source, Boolean(made?.shaping?.batch))),
      attempt: made?.number ?? null,
      shaping: { ...shapingOf(source), batch: made?.shaping?.batch },
      recorded: Boolean(made?.shaping),
    };
  }

  private async shape(
    { envelope, transformation, ...endpoint }: BodySource,
    inBatch: boolean,
  ): Promise<Pick<DeliveryBody, 'body' | 'error' | 'request'>> {
    if (!transformation) {
      const body = inBatch ? cutPayload(envelope, endpoint.payload) : webhookBody(envelope, endpoint.payload).body;
      return { body, error: null, request: null };
    }
    const result = await this.shaper.transform({ ...endpoint, transformation }, envelope);
    if (result.error !== undefined || !result.webhook) {
      return { body: '', error: result.error ?? 'It cancelled the delivery', request: null };
    }
    const { body, ...request } = result.webhook;
    return { body, error: null, request };
  }

  private async keyOf(caller: Caller, deliveryId: string): Promise<DeliveryKey> {
    return parseDeliveryId((await this.log.get(caller, deliveryId)).id)!;
  }
}
