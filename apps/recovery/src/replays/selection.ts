import type { Sql } from '#surehook/postgres';

export const INCLUDES = ['dead', 'undelivered', 'all'] as const;

/** Which of an endpoint's deliveries a bulk replay has yet to take. */
export interface Selection {
  endpoint: number;
  stream: number;
  include: (typeof INCLUDES)[number];
  type: string | null;
  fed_through: number;
  last_sequence: number;
  /** A delivery that has had a run started since then is left alone, so nothing is taken twice. */
  created_at: Date;
}

/** SQL for `matchesType`. */
const matches = (pattern: string): string =>
  `CASE WHEN right(${pattern}, 1) = '*' THEN starts_with(e.type, left(${pattern}, -1)) ELSE e.type = ${pattern} END`;

const SUBSCRIBED = `(p.api_versions IS NULL OR e.api_version = ANY(p.api_versions))
  AND (p.event_types IS NULL OR EXISTS (SELECT FROM unnest(p.event_types) pattern WHERE ${matches('pattern')}))`;

const OWED = '$1 = ANY(e.endpoints) OR latest.run IS NOT NULL';
const LOG_IS_CURRENT = 'd.run >= coalesce(latest.run, 1)';

const EVERY_EVENT = `
  (SELECT * FROM surehook.events WHERE stream = $2 AND sequence > $3 AND sequence <= $4) e
  LEFT JOIN LATERAL (SELECT run, status FROM surehook.deliveries WHERE endpoint = $1 AND sequence = e.sequence LIMIT 1) d ON true`;

const RULES: Record<Selection['include'], { from: string; where: string; order: string }> = {
  // From the log's index of dead letters, which may be a few among millions of events.
  dead: {
    from: `(SELECT * FROM surehook.deliveries WHERE endpoint = $1 AND status = 'dead' AND sequence > $3 AND sequence <= $4) d
           CROSS JOIN LATERAL (SELECT sequence, type, test FROM surehook.events WHERE stream = $2 AND sequence = d.sequence LIMIT 1) e`,
    where: LOG_IS_CURRENT,
    order: 'd.sequence',
  },
  undelivered: {
    from: EVERY_EVENT,
    where: `(${OWED}) AND (d.status = 'succeeded' AND ${LOG_IS_CURRENT}) IS NOT TRUE`,
    order: 'e.sequence',
  },
  all: {
    from: `${EVERY_EVENT} JOIN surehook.endpoints p ON p.endpoint = $1`,
    where: `(${OWED} OR ${SUBSCRIBED})`,
    order: 'e.sequence',
  },
};

/** One statement reads at most this many events, however few of them are wanted. */
const SCAN_EVENTS = 50_000;

function selected({ include }: Selection): string {
  return `FROM ${RULES[include].from}
    LEFT JOIN LATERAL (SELECT run, created_at FROM surehook_recovery.replay_items
                       WHERE endpoint = $1 AND sequence = e.sequence ORDER BY run DESC LIMIT 1) latest ON true
    WHERE ${RULES[include].where} AND NOT e.test AND ($5::text IS NULL OR ${matches('$5')})
      AND (latest.created_at >= $6) IS NOT TRUE`;
}

function valuesOf({ endpoint, stream, type, created_at }: Selection, after: number, through: number): unknown[] {
  return [endpoint, stream, after, through, type, created_at];
}

export async function countSelected(sql: Sql, selection: Selection): Promise<number> {
  let total = 0;
  for (let after = selection.fed_through; after < selection.last_sequence; after += SCAN_EVENTS) {
    const values = valuesOf(selection, after, Math.min(after + SCAN_EVENTS, selection.last_sequence));
    total += (await sql.query<{ count: number }>(`SELECT count(*) ${selected(selection)}`, values))[0]!.count;
  }
  return total;
}

/** The oldest of them, each with its latest run, and the sequence up to which it has looked. */
export async function nextSelected(
  sql: Sql,
  selection: Selection,
  limit: number,
): Promise<{ deliveries: { sequence: number; after: number }[]; through: number }> {
  const end = Math.min(selection.fed_through + SCAN_EVENTS, selection.last_sequence);
  const deliveries = await sql.query<{ sequence: number; after: number }>(
    `SELECT e.sequence, coalesce(latest.run, 1) AS after ${selected(selection)}
     ORDER BY ${RULES[selection.include].order} LIMIT $7`,
    [...valuesOf(selection, selection.fed_through, end), limit],
  );
  return { deliveries, through: deliveries.length === limit ? deliveries.at(-1)!.sequence : end };
}
