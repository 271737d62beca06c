import { claimReplay, nextSelected, runningReplays } from '#surehook/ledger';
import type { Database, Sql } from '#surehook/postgres';
import { startRuns } from '../deliveries/start-runs';
import { roomOf } from './pacing';

const ADVANCE = `
  UPDATE surehook_recovery.replays SET fed = fed + $2, fed_through = $3,
    total = CASE WHEN $3 >= last_sequence THEN fed + $2 ELSE greatest(total, fed + $2) END
  WHERE id = $1`;

const FINISH = `
  UPDATE surehook_recovery.replays SET status = $2, finished_at = now(), total = CASE $2 WHEN 'done' THEN fed ELSE total END
  WHERE id = $1 AND status = 'running' AND catch_up_to IS NULL`;

/** Starts as many runs as each replay has room for, and ends the replays that are over. Answers whether it fed any. */
export async function feedReplays(database: Database): Promise<boolean> {
  let fed = false;
  // An endpoint's replays take turns, oldest first, so that two do not claim twice the share.
  const feeding = new Set<number>();
  for (const replay of await runningReplays(database)) {
    if (replay.catch_up_to !== null) continue;
    const { id, endpoint, endpoint_status } = replay;
    if (endpoint_status === 'deleted') await database.query(FINISH, [id, 'cancelled']);
    else if (replay.fed_through >= replay.last_sequence) {
      if (replay.succeeded + replay.failed >= replay.fed) await database.query(FINISH, [id, 'done']);
    } else if (!feeding.has(endpoint)) {
      feeding.add(endpoint);
      if (endpoint_status !== 'enabled' || roomOf(replay) <= 0) continue;
      await database.transaction((sql) => feed(sql, id));
      fed = true;
    }
  }
  return fed;
}

async function feed(sql: Sql, id: string): Promise<void> {
  const replay = await claimReplay(sql, id);
  if (!replay || replay.catch_up_to !== null || roomOf(replay) <= 0) return;
  const { deliveries, through } = await nextSelected(sql, replay, roomOf(replay));
  const runs = deliveries.map((delivery) => ({ ...delivery, endpoint: replay.endpoint }));
  await sql.query(ADVANCE, [id, await startRuns(sql, runs, { kind: 'replay', replayId: id }), through]);
}
