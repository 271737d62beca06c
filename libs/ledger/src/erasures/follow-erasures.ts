import type { DeliveryKey } from '#surehook/domain';
import type { Connections, Sql } from '#surehook/postgres';
import { currentState, deliveriesOf, latestRun, replayedEndpoints } from '../rules';
import { awaitAnswers } from './answers';
import type { DeliveryStatus } from '../lists/delivery.schemas';

// Ingest empties an erasure's events. History and recovery then each remove what their own tables hold about them.

export const ERASURE_POLL_MS = 1000;

/** In events, each of which may have a hundred deliveries. */
const CHUNK = 200;

export interface OpenErasure {
  id: string;
  tenant_id: string;
  stream: number;
  /** How many it has emptied. */
  events: number;
  /** All of its tenant's. */
  endpoints: number[];
}

export interface ErasedDelivery extends DeliveryKey {
  status: DeliveryStatus;
  /** Its latest. */
  run: number;
}

/** One service's part of every erasure. After a crash, either function may be called again. */
export interface ErasurePart {
  progressTable: string;
  erase(sql: Sql, deliveries: ErasedDelivery[]): Promise<void>;
  /** Follows the last deliveries. With false, it is called again later. */
  finish?(sql: Sql, erasure: OpenErasure): Promise<boolean>;
}

const nextErasure = (progressTable: string): string => `
  SELECT x.id, x.tenant_id, x.stream, x.events, coalesce(p.through, 0) AS through,
         ARRAY(SELECT endpoint FROM surehook.endpoints WHERE tenant_id = x.tenant_id) AS endpoints
  FROM surehook.open_erasures x LEFT JOIN ${progressTable} p ON p.erasure = x.id
  WHERE p.done IS NOT TRUE ORDER BY x.created_at, x.id LIMIT 1`;

const NEXT_EVENTS = `
  SELECT sequence, endpoints FROM surehook.events WHERE erasure = $1 AND sequence > $2 ORDER BY sequence LIMIT ${CHUNK}`;

const DELIVERIES = `
  WITH replayed AS MATERIALIZED (SELECT ${replayedEndpoints('$3')})
  SELECT d.endpoint, d.sequence, state.status, coalesce(latest.run, 1) AS run
  FROM (${NEXT_EVENTS}) e CROSS JOIN LATERAL ${deliveriesOf('e', '(TABLE replayed)::int[]')} d
  CROSS JOIN ${currentState('d')} state LEFT JOIN LATERAL ${latestRun('d')} latest ON true`;

const saveProgress = (progressTable: string): string => `
  WITH finished AS (DELETE FROM ${progressTable} WHERE erasure NOT IN (SELECT id FROM surehook.open_erasures))
  INSERT INTO ${progressTable} VALUES ($1, $2, $3) ON CONFLICT (erasure) DO UPDATE SET through = $2, done = $3`;

/** Does a chunk of a service's part of the oldest erasure. Answers whether there may be more to do at once. */
export async function followErasures(database: Connections, part: ErasurePart): Promise<boolean> {
  const next = async (sql: Sql) =>
    (await sql.query<OpenErasure & { through: number }>(nextErasure(part.progressTable)))[0];
  const seen = await next(database);
  if (!seen) return false;
  if (seen.through === 0) await awaitAnswers(database);
  return database.transaction(async (sql) => {
    const [lock] = await sql.query('SELECT pg_try_advisory_xact_lock(hashtext($1)) AS held', [part.progressTable]);
    const erasure = lock!.held ? await next(sql) : undefined;
    if (erasure?.id !== seen.id) return false;
    const { id, through, stream } = erasure;
    const events = await sql.query<{ sequence: number }>(NEXT_EVENTS, [id, through]);
    await part.erase(sql, await sql.query<ErasedDelivery>(DELIVERIES, [id, through, stream]));
    const hasMore = events.length === CHUNK;
    const done = !hasMore && ((await part.finish?.(sql, erasure)) ?? true);
    await sql.query(saveProgress(part.progressTable), [id, events.at(-1)?.sequence ?? through, done]);
    return hasMore || done;
  });
}

/** Whether history and recovery have both done their parts. */
export async function isFollowed(sql: Sql, erasure: string): Promise<boolean> {
  return (await sql.query('SELECT FROM surehook.erasures_followed WHERE erasure = $1', [erasure])).length > 0;
}
