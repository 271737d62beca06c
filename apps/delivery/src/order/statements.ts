import type { DeliveryKey, Job, Ordering } from '#surehook/domain';
import {
  eventAt,
  eventsAfter,
  firstInLine,
  firstOfEndpoint,
  firstOfSubject,
  isGenuine,
  isPending,
  isStored,
  latestRunNumber,
  openReplays,
  PROOF,
  settledThrough,
} from '#surehook/ledger';
import { rowSet } from '#surehook/postgres';
import { JOB } from '../backlog/statements';

/** How many events one statement reads for all its endpoints, and the least that it reads for each. */
const [LISTED_AT_ONCE, LISTED_FOR_EACH] = [2000, 50];

const JOB_COLUMNS = 'endpoint, stream, sequence, run, attempt, client_errors, traceparent, run_started_at';

/** Applies `changes` to `holds`, whose count is of held and parked jobs together. */
const COUNTED = `counted AS (
  INSERT INTO surehook_delivery.holds AS h (endpoint, backlog, waiting_on)
  SELECT endpoint, sum(change), 'order' FROM changes GROUP BY endpoint HAVING sum(change) <> 0 ORDER BY endpoint
  ON CONFLICT (endpoint) DO UPDATE SET backlog = h.backlog + excluded.backlog)`;

/** Without it, one transaction could hold a job just as another finishes the turn before, and nobody would free it. */
export const LOCK = {
  name: 'lock_turns',
  text: `SELECT pg_advisory_xact_lock(hashtext('surehook turns'), endpoint) FROM unnest($1::int[]) endpoint`,
};

export const ASKING = rowSet<Job & { ordering: Ordering }>({
  ...PROOF,
  attempt: 'int',
  client_errors: 'int',
  traceparent: 'text',
  ordering: 'text',
});

export const DELIVERIES = rowSet<DeliveryKey & Pick<Job, 'stream'>>({
  endpoint: 'int',
  stream: 'int',
  sequence: 'bigint',
});

/** Gives turns to what the endpoints are owed, from the events themselves: a job that Kafka has lost gets one too. */
export const LIST = {
  name: 'list_turns',
  text: `
    WITH behind AS MATERIALIZED (
      SELECT w.endpoint, w.stream,
             CASE WHEN w.sequence - c.listed_through < ${LISTED_AT_ONCE} THEN c.listed_through
                  ELSE greatest(c.listed_through, ${settledThrough('w.endpoint', 'w.stream')}) END AS above,
             greatest(${LISTED_AT_ONCE} / count(*) OVER (), ${LISTED_FOR_EACH}) AS share
      FROM (SELECT endpoint, stream, max(sequence) AS sequence FROM ${DELIVERIES.as('d')} GROUP BY 1, 2) w
      LEFT JOIN LATERAL (SELECT * FROM surehook_delivery.turn_cursors WHERE endpoint = w.endpoint LIMIT 1) c ON true
      WHERE (c.listed_through >= w.sequence) IS NOT TRUE
    ), seen AS MATERIALIZED (
      SELECT b.endpoint, b.stream, b.above, e.* FROM behind b
      LEFT JOIN LATERAL ${eventsAfter('b.endpoint', 'b.stream', 'b.above', 'b.share')} e ON true
    ), listed AS (
      INSERT INTO surehook_delivery.turns (endpoint, stream, sequence, subject, run)
      SELECT endpoint, stream, sequence, subject, ${latestRunNumber('seen')} FROM seen
      WHERE routed AND NOT test AND ${isPending('seen')} ON CONFLICT DO NOTHING
    )
    INSERT INTO surehook_delivery.turn_cursors (endpoint, listed_through)
    SELECT endpoint, max(coalesce(sequence, above)) FROM seen GROUP BY endpoint
    ON CONFLICT (endpoint) DO UPDATE SET listed_through = excluded.listed_through`,
};

/** Gives turns to runs that began after their events were listed: these, and their endpoints' other open replays. */
export const LIST_REPLAYS = {
  name: 'list_replayed_turns',
  text: `
    INSERT INTO surehook_delivery.turns AS t (endpoint, stream, sequence, subject, run)
    SELECT DISTINCT ON (1, 3) r.endpoint, r.stream, r.sequence, e.subject, ${latestRunNumber('r')}
    FROM (SELECT ${DELIVERIES.names} FROM ${DELIVERIES.as('d')} UNION ${openReplays(DELIVERIES.array('endpoint'))}) r,
    LATERAL ${eventAt('r.stream', 'r.sequence')} e
    WHERE NOT e.test AND ${isPending('r')}
    ON CONFLICT (endpoint, sequence) DO UPDATE SET run = excluded.run, finished = false, fact = NULL
    WHERE excluded.run > t.run`,
};

/** `unlisted`: `LIST` has yet to reach its event. `unknown`: its run has no turn. */
export type Standing = 'first' | 'held' | 'finished' | 'unlisted' | 'unknown';

/** Says where each job stands, and moves those that must wait to `held_jobs`, from the backlog if they are there. */
export const ASK = {
  name: 'ask_turns',
  text: `
    WITH asked AS MATERIALIZED (
      SELECT j.*, CASE WHEN t.run = j.run THEN t.fact END AS fact, CASE
        WHEN (SELECT listed_through FROM surehook_delivery.turn_cursors WHERE endpoint = j.endpoint) < j.sequence
             AND ${isStored('j.stream', 'j.sequence')} THEN 'unlisted'
        WHEN (t.run >= j.run) IS NOT TRUE THEN 'unknown'
        WHEN t.finished OR t.run > j.run THEN 'finished'
        WHEN ${firstInLine('j.endpoint', 'j.ordering', 't.subject')} < j.sequence THEN 'held'
        ELSE 'first' END AS standing
      FROM ${ASKING.as('j')} LEFT JOIN LATERAL (
        SELECT * FROM surehook_delivery.turns WHERE endpoint = j.endpoint AND sequence = j.sequence LIMIT 1) t ON true
    ), held AS (
      INSERT INTO surehook_delivery.held_jobs (${JOB_COLUMNS}, ordering)
      SELECT ${JOB_COLUMNS}, ordering FROM asked WHERE standing = 'held' ON CONFLICT DO NOTHING RETURNING endpoint
    ), unparked AS (
      DELETE FROM surehook_delivery.backlog WHERE ctid = ANY(ARRAY(
        SELECT b.ctid FROM asked j,
        LATERAL (SELECT ctid FROM surehook_delivery.backlog WHERE endpoint = j.endpoint AND tried = (j.attempt > 1)
                   AND sequence = j.sequence AND run = j.run AND attempt = j.attempt LIMIT 1) b
        WHERE j.standing = 'held'))
      RETURNING endpoint
    ), changes AS (SELECT endpoint, 1 AS change FROM held UNION ALL SELECT endpoint, -1 FROM unparked), ${COUNTED}
    SELECT standing, fact FROM asked ORDER BY place`,
};

export const ENDED_RUNS = rowSet<Job & { fact: string }>({ ...PROOF, fact: 'json text' });

// It also makes the turn of a run that ended before it was listed, or `LIST` would believe the log, which is late.
// Upkeep prunes only the endpoints that have a cursor, and one that is disabled may never ask for a turn.
export const FINISH = {
  name: 'finish_turns',
  text: `
    WITH noted AS (
      INSERT INTO surehook_delivery.turn_cursors (endpoint, listed_through)
      SELECT DISTINCT unnest(${ENDED_RUNS.array('endpoint')}), 0 ON CONFLICT DO NOTHING
    )
    INSERT INTO surehook_delivery.turns AS t (endpoint, stream, sequence, subject, run, finished, fact)
    SELECT DISTINCT ON (1, 3) j.endpoint, j.stream, j.sequence, e.subject, j.run, true, j.fact
    FROM ${ENDED_RUNS.as('j')}, LATERAL ${eventAt('j.stream', 'j.sequence')} e
    WHERE ${isGenuine('j', 'e')} ORDER BY 1, 3, j.run DESC
    ON CONFLICT (endpoint, sequence) DO UPDATE SET run = excluded.run, finished = true, fact = excluded.fact
    WHERE excluded.run >= t.run`,
};

export type Turn = DeliveryKey & Pick<Job, 'run'>;
export const TURNS = rowSet<Turn>({ endpoint: 'int', sequence: 'bigint', run: 'int' });

/** Finishes turns for which there is no fact at hand. */
export const WRITE_OFF = {
  name: 'write_off_turns',
  text: `
    UPDATE surehook_delivery.turns SET finished = true WHERE ctid = ANY(ARRAY(
      SELECT t.ctid FROM ${TURNS.as('k')},
      LATERAL (SELECT ctid, run FROM surehook_delivery.turns WHERE endpoint = k.endpoint AND sequence = k.sequence LIMIT 1) t
      WHERE t.run = k.run))`,
};

/** Moves the rows of `held_jobs` whose `ctid` the query gives to the backlog, and gives their jobs. */
const free = (query: string): string => `
  WITH freed AS (DELETE FROM surehook_delivery.held_jobs WHERE ctid = ANY(ARRAY(${query})) RETURNING *), parked AS (
    INSERT INTO surehook_delivery.backlog (${JOB_COLUMNS}, tried)
    SELECT ${JOB_COLUMNS}, attempt > 1 FROM freed ON CONFLICT DO NOTHING RETURNING endpoint
  ), changes AS (SELECT endpoint, 1 AS change FROM parked UNION ALL SELECT endpoint, -1 FROM freed), ${COUNTED}
  SELECT ${JOB} FROM (SELECT *, NULL AS batch FROM freed) b`;

/**
 * After turns have finished, frees whatever is first in line now, by the ordering under which it was held. The finished
 * deliveries' own held jobs, as after a cancellation, go too: their lane drops them.
 */
export const FREE_NEXT = {
  name: 'free_next_turns',
  text: free(`
    SELECT h.ctid FROM ${TURNS.as('k')},
    LATERAL (SELECT subject FROM surehook_delivery.turns WHERE endpoint = k.endpoint AND sequence = k.sequence LIMIT 1) t,
    LATERAL (VALUES (k.sequence, NULL), (${firstOfEndpoint('k.endpoint')}, 'endpoint'),
                    (${firstOfSubject('k.endpoint', 't.subject')}, 'subject')) line (sequence, ordering),
    LATERAL (SELECT ctid, ordering FROM surehook_delivery.held_jobs
             WHERE endpoint = k.endpoint AND sequence = line.sequence OFFSET 0) h
    WHERE h.ordering = coalesce(line.ordering, h.ordering)`),
};

export const FREED_AT_ONCE = 1000;

/** Frees the jobs of endpoint $1 that were held under the ordering $2, and whose runs began by $3. */
export const FREE_OLDEST = {
  name: 'free_oldest_turns',
  text: free(`
    SELECT ctid FROM surehook_delivery.held_jobs
    WHERE endpoint = $1 AND ordering = $2 AND run_started_at > '-infinity' AND run_started_at <= $3
    ORDER BY run_started_at LIMIT ${FREED_AT_ONCE}`),
};
