import { countOwed, findMissing, type MissingDelivery } from '#surehook/ledger';
import type { Kafka } from '#surehook/topics';
import type { Sql } from '#surehook/postgres';
import { z } from 'zod';

export const Audit = z
  .object({
    owed: z.int().describe('The sum of the next five'),
    succeeded: z.int(),
    dead: z.int(),
    cancelled: z.int(),
    pending: z.int().describe('On their way, parked, or waiting for a retry or a reader'),
    missing: z.int().describe('Owed, and nowhere in the system. Repair sends them again'),
    undecided: z.int().describe('Of the pending, those that could not be judged because a service is behind'),
    waiting_for: z.string().nullable().describe('What kept those from being judged'),
  })
  .meta({ id: 'Audit' });
export type Audit = z.output<typeof Audit>;

/** Accounts for every owed delivery. `onMissing` gets the missing ones, a chunk at a time. */
export async function audit(sql: Sql, kafka: Kafka, onMissing?: (missing: MissingDelivery[]) => void): Promise<Audit> {
  const found: Pick<Audit, 'missing' | 'undecided' | 'waiting_for'> = { missing: 0, undecided: 0, waiting_for: null };
  for await (const { missing, undecided, waitingFor } of findMissing(sql, kafka)) {
    found.missing += missing.length;
    found.undecided += undecided;
    found.waiting_for = waitingFor ?? found.waiting_for;
    onMissing?.(missing);
  }
  // Counted last, when the log has caught up with the audit's start. By then repair may have delivered some of the
  // missing, which must not be counted twice.
  const counts = await countOwed(sql);
  const owed = counts.succeeded + counts.dead + counts.cancelled + counts.pending;
  let unplaced = found.missing;
  for (const status of ['pending', 'succeeded', 'dead', 'cancelled'] as const) {
    const taken = Math.min(counts[status], unplaced);
    counts[status] -= taken;
    unplaced -= taken;
  }
  return { owed, ...counts, ...found };
}
