import type { Fact, Job } from '#surehook/domain';
import { rowSet, type Sql } from '#surehook/postgres';
import { pause } from '#surehook/runtime';
import { Counter } from 'prom-client';
import { withoutAnswer } from '../erasures/answers';
import { lockHolders } from '../lock-holders';
import { eventAt, isErased, isGenuine } from '../rules';

export const staleRecords = new Counter({
  name: 'surehook_stale_records_total',
  help: 'Jobs and facts that were dropped because Postgres lacks their event or run, as after a failover or a restore',
  labelNames: ['kind'],
});
for (const kind of ['job', 'fact']) staleRecords.inc({ kind }, 0);

/** What `isGenuine` reads of a job. */
export const PROOF = {
  endpoint: 'int',
  stream: 'int',
  sequence: 'bigint',
  run: 'int',
  run_started_at: 'time',
} as const;

const JOBS = rowSet<Job>(PROOF);

// An erased tenant's feed leaves `streams` at once, and its events go later.
const IS_STALE = `(NOT ${isGenuine('j', 'e')}
  OR j.stream NOT IN (SELECT stream FROM surehook.streams WHERE stream = ANY(${JOBS.array('stream')})))`;

const STALE_OR_ERASED = {
  name: 'find_stale_or_erased',
  text: `
    SELECT j.place, ${IS_STALE} AS stale FROM ${JOBS.as('j')} LEFT JOIN LATERAL ${eventAt('j.stream', 'j.sequence')} e ON true
    WHERE ${IS_STALE} OR ${isErased('e')}`,
};

const MAX_POLL_MS = 200;

/**
 * The relay hears of a commit before other connections see it: by microseconds, or until a synchronous standby answers.
 * This waits for every transaction that is writing events or runs now. What is missing after that will never come.
 */
export async function awaitCommits(sql: Sql): Promise<void> {
  const writers = (): Promise<string[]> =>
    lockHolders(sql, ['surehook_ingest.events', 'surehook_recovery.replay_items'], 'writers');
  let open = await writers();
  for (let delayMs = 2; open.length > 0; delayMs = Math.min(delayMs * 2, MAX_POLL_MS)) {
    await pause(delayMs);
    open = (await writers()).filter((id) => open.includes(id));
  }
}

async function proven<Item>(
  sql: Sql,
  items: Item[],
  jobOf: (item: Item) => Job,
  ifErased = (item: Item): Item => item,
): Promise<Item[]> {
  if (items.length === 0) return items;
  const rows = await sql.query<{ place: number; stale: boolean }>(STALE_OR_ERASED, JOBS.values(items.map(jobOf)));
  const isStale = new Map(rows.map(({ place, stale }) => [place - 1, stale]));
  return items.flatMap((item, at) => (!isStale.has(at) ? [item] : isStale.get(at) ? [] : [ifErased(item)]));
}

// Store what these two give on the connection that they used. Another may already lead to a promoted standby.

/** Drops the stale jobs, and counts them. */
export async function genuineJobs<J extends Job>(sql: Sql, jobs: J[]): Promise<J[]> {
  const look = (): Promise<J[]> => proven(sql, jobs, (job) => job);
  if ((await look()).length === jobs.length) return jobs;
  await awaitCommits(sql);
  const genuine = await look();
  staleRecords.inc({ kind: 'job' }, jobs.length - genuine.length);
  return genuine;
}

const batchOf = ({ job }: Fact): string => `${job.endpoint} ${job.batch}`;

/**
 * Drops the stale facts, and the answers to erased events, which the other members of a batch have too. One look is
 * enough: a worker has seen the rows of every job that has a fact.
 */
export async function genuineFacts(sql: Sql, facts: Fact[]): Promise<Fact[]> {
  const batches = new Set<string>();
  const ifErased = (fact: Fact): Fact => {
    if (fact.job.batch) batches.add(batchOf(fact));
    return withoutAnswer(fact);
  };
  const genuine = await proven(sql, facts, ({ job }) => job, ifErased);
  return batches.size === 0
    ? genuine
    : genuine.map((fact) => (batches.has(batchOf(fact)) ? withoutAnswer(fact) : fact));
}
