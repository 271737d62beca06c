import type { Caller } from '#surehook/http';
import type { Sql } from '#surehook/postgres';
import { newId } from '#surehook/runtime';
import { COUNT_MS } from './count-replays';
import type { NewReplay } from './replay-schemas';
import {
  changesBetween,
  type Count,
  countSelected,
  recordEndpointActivity,
  select,
  type Selection,
} from '#surehook/ledger';

export type ReplayPlan = Selection & Count & { until: Date | null };

/** Selects and counts. Events that are accepted later are no part of the replay. */
export async function planReplay(
  sql: Sql,
  endpoint: number,
  wanted: Pick<NewReplay, 'include' | 'type' | 'channel' | 'event_id' | 'since' | 'until'> & { dry_run?: boolean },
): Promise<ReplayPlan> {
  const { include, type = null, channel = null, event_id = null, since = null, until = null } = wanted;
  const selection = await select(sql, { endpoint, include, type, channel, event_id }, { since, until });
  // Nothing would finish the count of a dry run.
  return { ...selection, until, ...(await countSelected(sql, selection, wanted.dry_run ? Infinity : COUNT_MS)) };
}

/** Gives the id. One that is to `catchUp` feeds nothing until the delivery log shows all that has happened so far. */
export async function saveReplay(
  sql: Sql,
  caller: Caller,
  plan: ReplayPlan,
  { catchUp = false } = {},
): Promise<string> {
  const id = newId('rpl', caller.request?.id);
  const { endpoint, include, type, channel, event_id, since, until, total, fed_through, last_sequence, created_at } =
    plan;
  const [saved] = await sql.query(
    `INSERT INTO surehook_recovery.replays
       (id, endpoint, type, channel, event_id, since, until, total, fed_through, last_sequence, created_at,
        include, with_retries, include_only, catch_up_to, counted_through)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, CASE WHEN $15 THEN clock_timestamp() END, $16)
     ON CONFLICT (id) DO NOTHING RETURNING 1`,
    [
      id,
      endpoint,
      type,
      channel,
      event_id,
      since,
      until,
      total,
      fed_through,
      last_sequence,
      created_at,
      ...storedAs(plan),
      catchUp,
      plan.counted_through,
    ],
  );
  const changes = changesBetween(null, { include, type, channel, event_id, since, until, total });
  if (saved) await recordEndpointActivity(sql, caller, endpoint, { action: 'replay.created', targetId: id, changes });
  return id;
}

/** Release 0.1.0 may feed a replay during an upgrade. One that it cannot follow reads to it as one of dead letters. */
function storedAs({
  include,
  channel,
  event_id,
}: ReplayPlan): [include: string, withRetries: boolean, includeOnly: string | null] {
  const isKnown = ['dead', 'undelivered', 'all'].includes(include) && channel === null && event_id === null;
  if (include === 'failed') return ['dead', true, null];
  return isKnown ? [include, false, null] : ['dead', false, include];
}
