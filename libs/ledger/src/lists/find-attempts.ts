import { type AttemptKey, EXCERPT_BYTES, type Shaping } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';
import { eventAt } from '../rules';
import { clausesOf, hasType, inChannel, type Order, Parameters } from './in-index-order';
import type { FeedWindow } from './windows';

export interface AttemptCriteria {
  status?: 'succeeded' | 'failed';
  /** Such as `5xx`, or `none` where no answer came. */
  status_class?: string;
  type?: string[];
  channel?: string;
  tag?: string;
  since?: Date;
  until?: Date;
  order: Order;
}

export interface FoundAttempt extends AttemptKey {
  tenant_id: string;
  endpoint_id: string;
  event_id: string;
  type: string;
  test: boolean;
  number: number;
  duration_ms: number;
  status_code: number | null;
  error: string | null;
  response_body: string | null;
  response_truncated: boolean;
  shaping: Shaping | null;
  url: string;
  traceparent: string;
}

/** SQL over a row of attempts. Release 0.1.0 did not record that it cut an answer, so one of the full length counts as cut. */
export const WAS_TRUNCATED = `(response_truncated OR shaping IS NULL AND octet_length(response_body) >= ${EXCERPT_BYTES}) IS TRUE`;

const PLACE = ['a.sequence', 'a.started_at', 'a.endpoint', 'a.run', 'a.attempt'];
const placeOf = (key: AttemptKey, parameters: Parameters): string =>
  [key.sequence, key.started_at, key.endpoint, key.run, key.attempt].map((value) => parameters.add(value)).join(', ');

const DESCRIBED = `
  SELECT a.endpoint, a.sequence, a.run, a.attempt, a.started_at, a.duration_ms, a.status_code, a.error, a.response_body,
         a.url, a.traceparent, a.shaping::json, ${WAS_TRUNCATED} AS response_truncated,
         p.tenant_id, p.id AS endpoint_id, e.id AS event_id, e.type, e.test,
         (SELECT count(*) FROM surehook.attempts made WHERE made.endpoint = a.endpoint AND made.sequence = a.sequence
            AND (made.started_at, made.run, made.attempt) <= (a.started_at, a.run, a.attempt)) AS number
  FROM surehook.attempts a
  CROSS JOIN LATERAL (SELECT id, tenant_id, stream FROM surehook.endpoints WHERE endpoint = a.endpoint LIMIT 1) p
  CROSS JOIN LATERAL ${eventAt('p.stream', 'a.sequence')} e`;

export async function findAttempt(sql: Sql, key: AttemptKey): Promise<FoundAttempt | undefined> {
  const parameters = new Parameters();
  const statement = `${DESCRIBED} WHERE (${PLACE.join(', ')}) = (${placeOf(key, parameters)})`;
  return (await sql.query<FoundAttempt>(statement, parameters.values))[0];
}

/**
 * The attempts in a window that has one endpoint or one event, by event and then by time. That is nearly the order of
 * the log's key. An order by time alone would cost every attempt a write to another index.
 */
export function findAttempts(
  sql: Sql,
  { endpoints, first, last }: FeedWindow,
  criteria: AttemptCriteria,
  count: number,
  after?: AttemptKey,
): Promise<FoundAttempt[]> {
  const parameters = new Parameters();
  const where = [
    endpoints.length === 1
      ? `a.endpoint = ${parameters.add(endpoints[0])}`
      : `a.endpoint = ANY(${parameters.add(endpoints)})`,
    `a.sequence BETWEEN ${parameters.add(first)} AND ${parameters.add(last)}`,
    ...conditionsOf(criteria, parameters),
  ];
  if (after) {
    const beyond = criteria.order === 'asc' ? '>' : '<';
    where.push(`a.sequence ${beyond}= ${parameters.add(after.sequence)}`);
    where.push(`(${PLACE.join(', ')}) ${beyond} (${placeOf(after, parameters)})`);
  }
  const statement = `${DESCRIBED} ${clausesOf({ where, by: PLACE }, criteria.order)} LIMIT ${parameters.add(count)}`;
  return sql.query(statement, parameters.values);
}

function conditionsOf(criteria: AttemptCriteria, parameters: Parameters): string[] {
  const { status, status_class, type, channel, tag, since, until } = criteria;
  return [
    status && `a.error IS ${status === 'succeeded' ? 'NULL' : 'NOT NULL'}`,
    status_class && `coalesce(a.status_code / 100 || 'xx', 'none') = ${parameters.add(status_class)}`,
    // This says nothing new, but spares Postgres the successes.
    status_class && /^[345]/.test(status_class) ? 'a.error IS NOT NULL' : undefined,
    type && hasType(type, parameters),
    channel && inChannel(channel, parameters),
    tag && `e.tags @> ${parameters.add([tag])}`,
    since && `a.started_at >= ${parameters.add(since)}`,
    until && `a.started_at < ${parameters.add(until)}`,
  ].filter((condition) => typeof condition === 'string');
}
