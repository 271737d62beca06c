import { deliveryId, Timestamp } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';
import { z } from 'zod';
import { eventAt } from '../rules';
import { Delivery } from './delivery.schemas';
import { describeDeliveries } from './describe-deliveries';

export const EventDetails = z
  .object({
    accepted_at: Timestamp,
    original_id: z.string().nullable(),
    channels: z.array(z.string()).nullable(),
    tags: z.array(z.string()).nullable(),
    delivery: Delivery.optional().describe('With `endpoint_id`: its delivery to that endpoint'),
  })
  .meta({ id: 'EventDetails' });
export type EventDetails = z.output<typeof EventDetails>;

const DETAILS = `
  SELECT e.sequence, e.accepted_at, e.original_id, e.channels, e.tags
  FROM unnest($2::bigint[]) k(sequence), LATERAL ${eventAt('$1', 'k.sequence')} e`;

/** What is stored beside the bodies of these events, by sequence. */
export async function readDetails(
  sql: Sql,
  stream: number,
  sequences: number[],
  endpoint?: number,
): Promise<Map<number, EventDetails>> {
  const rows = await sql.query<EventDetails & { sequence: number }>(DETAILS, [stream, sequences]);
  const details = new Map<number, EventDetails>(rows.map(({ sequence, ...row }) => [sequence, row]));
  if (endpoint === undefined) return details;
  const deliveries = await describeDeliveries(
    sql,
    sequences.map((sequence) => ({ endpoint, sequence })),
  );
  const byId = new Map(deliveries.map((delivery) => [delivery.id, delivery]));
  for (const [sequence, each] of details) each.delivery = byId.get(deliveryId({ endpoint, sequence }));
  return details;
}
