import type { MissingDelivery } from '#surehook/ledger';
import type { Sql } from '#surehook/postgres';
import { startRuns } from '../deliveries/start-runs';

const RUNS_AT_ONCE = 1000;

/** Starts a new run of each, unless somebody else has since it was found. Gives how many it started. */
export async function repair(sql: Sql, missing: MissingDelivery[]): Promise<number> {
  const runs = missing.map(({ endpoint, sequence, run }) => ({ endpoint, sequence, after: run }));
  let started = 0;
  while (runs.length > 0) started += await startRuns(sql, runs.splice(0, RUNS_AT_ONCE), { kind: 'repair' });
  return started;
}
