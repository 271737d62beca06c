import { currentState, eventAt, isOwed, latestRun } from './rules';

// The pieces of SQL from which the order of an endpoint's deliveries is decided. `rules.ts` explains the arguments.

/** The sequence of the endpoint's oldest unfinished turn. */
export const firstOfEndpoint = (endpoint: string): string =>
  `(SELECT sequence FROM surehook.turns turn WHERE turn.endpoint = ${endpoint} ORDER BY sequence LIMIT 1)`;

/** The same within a subject; null for no subject. With `=`, Postgres might walk all the endpoint's turns to find it. */
export const firstOfSubject = (endpoint: string, subject: string): string => `(
  SELECT sequence FROM surehook.turns turn
  WHERE turn.endpoint = ${endpoint} AND turn.subject BETWEEN ${subject} AND ${subject} ORDER BY subject, sequence LIMIT 1)`;

/** **First in line**: the sequence of the one delivery that may be attempted. Null where nothing is ordered. */
export const firstInLine = (endpoint: string, ordering: string, subject: string): string => `
  CASE ${ordering} WHEN 'endpoint' THEN ${firstOfEndpoint(endpoint)} WHEN 'subject' THEN ${firstOfSubject(endpoint, subject)} END`;

/**
 * Whether the delivery is owed and `pending`. `delivery` also has a `stream`, since its event may be gone, or after a
 * restore be another that has the same numbers.
 */
export const isPending = (delivery: string): string => `
  ((SELECT status FROM ${currentState(delivery)}) = 'pending'
   AND (SELECT ${isOwed(delivery, 'event')} FROM ${eventAt(`${delivery}.stream`, `${delivery}.sequence`)} event) IS TRUE)`;

/** The number of the delivery's latest run. */
export const latestRunNumber = (delivery: string): string =>
  `coalesce((SELECT run FROM ${latestRun(delivery)} latest), 1)`;

/** A sequence up to which the delivery log shows that none of the endpoint's first runs is pending. */
export const settledThrough = (endpoint: string, stream: string): string => `least(
  coalesce((SELECT listed_through FROM surehook.listed_feeds feed WHERE feed.stream = ${stream}), 0),
  (SELECT min(sequence) - 1 FROM surehook.listed_deliveries log WHERE log.status = 'pending' AND log.endpoint = ${endpoint}))`;

/** A subquery for `LATERAL`: the next events of a feed, and whether each was routed to the endpoint. */
export const eventsAfter = (endpoint: string, stream: string, above: string, limit: string): string => `(
  SELECT sequence, subject, test, ${endpoint} = ANY(endpoints) AS routed FROM surehook.events stored
  WHERE stored.stream = ${stream} AND stored.sequence > ${above} ORDER BY sequence LIMIT ${limit})`;

/** A subquery: the deliveries to an array of endpoints whose replay, or repair, may be unfinished. */
export const openReplays = (endpoints: string): string => `(
  SELECT endpoint, stream, sequence
  FROM (SELECT endpoint, stream, sequence FROM surehook.replay_items WHERE follow_at IS NOT NULL OFFSET 0) item
  WHERE endpoint = ANY(${endpoints}))`;
