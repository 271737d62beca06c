import { type ExactEvent, parseEvent } from '../event';
import { inTransaction, type PooledClient } from '../sql';
import type { Inbox } from './inbox';

/** What it writes through `tx` commits together with the event's being done, or not at all. */
export type EventHandler<Client> = (event: ExactEvent, tx: Client) => unknown;

export interface ProcessOptions {
  /** The waits between attempts; when they are used up the event is `failed`. From 1 s to 8 h by default. */
  retryDelaysMs?: number[];
  /** Whether to skip an event once a higher `subject_version` of its subject is done. True by default. */
  skipStale?: boolean;
  /** Hears of each failed attempt, and, with no event, of the database's faults. `console.error` by default. */
  onError?: (error: unknown, event?: ExactEvent) => void;
}

interface Attempt {
  id: string;
  body: string;
  attempts: number;
}

const RETRY_DELAYS_MS = [1, 5, 30, 120, 600, 3600, 4 * 3600, 8 * 3600].map((seconds) => seconds * 1000);

export function logError(error: unknown, event?: ExactEvent): void {
  console.error(event ? `Processing event ${event.id} failed:` : 'The webhook inbox failed:', error);
}

/** Makes one attempt at the event that is due first. False if none is due. */
export async function processNext<Client extends PooledClient>(
  inbox: Inbox<Client>,
  handle: EventHandler<Client>,
  { retryDelaysMs = RETRY_DELAYS_MS, skipStale = true, onError = logError }: ProcessOptions = {},
): Promise<boolean> {
  const attempt = await claim(inbox, retryDelaysMs);
  if (!attempt) return false;
  const event = parseEvent(attempt.body);
  try {
    if (attempt.attempts > retryDelaysMs.length + 1) throw new Error('The process ended during the last attempt');
    await inTransaction(inbox.pool, async (tx) => {
      if (!(await lock(inbox, tx, attempt))) return;
      const stale = skipStale && !(await advanceSubject(inbox, tx, event));
      if (!stale) await handle(event, tx);
      await tx.query(`UPDATE ${inbox.tables.events} SET status = $2, finished_at = now() WHERE id = $1`, [
        event.id,
        stale ? 'stale' : 'done',
      ]);
    });
  } catch (error) {
    onError(error, event);
    await recordFailure(inbox, attempt, error, retryDelaysMs[attempt.attempts - 1]);
  }
  return true;
}

// The attempt is counted and its retry booked in a commit of their own, before the work starts. An event that kills
// the process then waits its turn like any other failure, and does not stay at the head of the queue for ever.
async function claim({ pool, tables }: Inbox, delaysMs: number[]): Promise<Attempt | undefined> {
  const { rows } = await pool.query(
    `UPDATE ${tables.events}
     SET attempts = attempts + 1,
         next_attempt_at = now() + greatest(($1::float8[])[attempts + 1], 1000) * interval '1 millisecond'
     WHERE id = (SELECT id FROM ${tables.events} WHERE status = 'pending' AND next_attempt_at <= now()
                 ORDER BY next_attempt_at, sequence LIMIT 1 FOR UPDATE SKIP LOCKED)
     RETURNING id, body, attempts`,
    [delaysMs],
  );
  return rows[0] as Attempt | undefined;
}

/** Keeps other workers away for as long as the handler takes. False if one has taken the event over already. */
async function lock({ tables }: Inbox, tx: PooledClient, { id, attempts }: Attempt): Promise<boolean> {
  const { rows } = await tx.query(
    `SELECT FROM ${tables.events} WHERE id = $1 AND attempts = $2 AND status = 'pending' FOR UPDATE`,
    [id, attempts],
  );
  return rows.length > 0;
}

/** False if the event is stale. The subject's row stays locked, so its events are handled one at a time. */
async function advanceSubject({ tables }: Inbox, tx: PooledClient, event: ExactEvent): Promise<boolean> {
  if (event.subject === undefined || event.subject_version === undefined || event.test) return true;
  const { rows } = await tx.query(
    `INSERT INTO ${tables.subjects} AS known (subject, version) VALUES ($1, $2)
     ON CONFLICT (subject) DO UPDATE SET version = excluded.version WHERE known.version <= excluded.version
     RETURNING version`,
    [event.subject, event.subject_version],
  );
  return rows.length > 0;
}

// It matches no row if the commit went through and only its answer was lost.
async function recordFailure(inbox: Inbox, attempt: Attempt, error: unknown, delayMs?: number): Promise<void> {
  await inbox.pool.query(
    `UPDATE ${inbox.tables.events}
     SET last_error = $3, status = $4, next_attempt_at = now() + $5 * interval '1 millisecond'
     WHERE id = $1 AND attempts = $2 AND status = 'pending'`,
    [
      attempt.id,
      attempt.attempts,
      String(error).replaceAll('\0', ''),
      delayMs === undefined ? 'failed' : 'pending',
      delayMs ?? 0,
    ],
  );
}
