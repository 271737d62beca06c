import type { Database, Sql } from '#surehook/postgres';
import { startRuns } from '../deliveries/start-runs';
import { nextSelected, type Selection } from './selection';

// At its slowest a replay leaves live events half of what the endpoint takes at once, or in a second.
const ROOM = '(ceil(least(p.max_concurrency, p.rate_limit) / 2.0) + floor(r.allowance) - (r.fed - r.tried))::int';

const RUNNING = `
  SELECT r.id, r.endpoint, p.deleted_at IS NOT NULL AS deleted, r.fed_through < r.last_sequence AS has_more,
    r.succeeded + r.failed >= r.fed AS settled, p.status = 'enabled' AND ${ROOM} > 0 AS has_room
  FROM surehook_recovery.replays r JOIN surehook.endpoints p USING (endpoint)
  WHERE r.status = 'running' AND r.catch_up_to IS NULL ORDER BY r.endpoint, r.id`;

const CLAIM = `
  SELECT r.*, p.stream, ${ROOM} AS room FROM surehook_recovery.replays r JOIN surehook.endpoints p USING (endpoint)
  WHERE r.id = $1 AND r.status = 'running' AND r.catch_up_to IS NULL FOR UPDATE OF r SKIP LOCKED`;

const ADVANCE = `
  UPDATE surehook_recovery.replays SET fed = fed + $2, fed_through = $3,
    total = CASE WHEN $3 >= last_sequence THEN fed + $2 ELSE greatest(total, fed + $2) END
  WHERE id = $1`;

const FINISH = `
  UPDATE surehook_recovery.replays SET status = $2, finished_at = now(), total = CASE $2 WHEN 'done' THEN fed ELSE total END
  WHERE id = $1 AND status = 'running' AND catch_up_to IS NULL`;

interface Running {
  id: string;
  endpoint: number;
  deleted: boolean;
  has_more: boolean;
  settled: boolean;
  has_room: boolean;
}

/** Starts as many runs as each replay has room for, and ends the replays that are over. Answers whether it fed any. */
export async function feedReplays(database: Database): Promise<boolean> {
  let fed = false;
  // An endpoint's replays take turns, oldest first, so that two do not claim twice the share.
  const feeding = new Set<number>();
  for (const { id, endpoint, deleted, has_more, settled, has_room } of await database.query<Running>(RUNNING)) {
    if (deleted) await database.query(FINISH, [id, 'cancelled']);
    else if (!has_more && settled) await database.query(FINISH, [id, 'done']);
    else if (has_more && !feeding.has(endpoint)) {
      feeding.add(endpoint);
      if (has_room) await database.transaction((sql) => feed(sql, id));
      fed ||= has_room;
    }
  }
  return fed;
}

async function feed(sql: Sql, id: string): Promise<void> {
  const [replay] = await sql.query<Selection & { room: number }>(CLAIM, [id]);
  if (!replay || replay.room <= 0) return;
  const { deliveries, through } = await nextSelected(sql, replay, replay.room);
  const runs = deliveries.map((delivery) => ({ ...delivery, endpoint: replay.endpoint }));
  await sql.query(ADVANCE, [id, await startRuns(sql, runs, { kind: 'replay', replayId: id }), through]);
}
