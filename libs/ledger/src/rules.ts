// What is owed, and where it stands. Each rule is a piece of SQL, and no statement spells one out for itself.
//
// `delivery` is the alias of a row that has an `endpoint` and a `sequence`. `run` and `attempt` are SQL expressions.
// OFFSET 0 and LIMIT 1 keep each lookup a probe of a primary key. As a join, it might read a whole table.

const sameDelivery = (a: string, b: string): string =>
  `${a}.endpoint = ${b}.endpoint AND ${a}.sequence = ${b}.sequence`;

/** The runs after the first, each of which a replay, a cancellation or repair started. */
const laterRuns = (delivery: string): string => `surehook.replay_items item WHERE ${sameDelivery('item', delivery)}`;

/** The delivery's row in the log, if it has heard of this run or a later one. */
const logged = (delivery: string, run: string): string =>
  `surehook.deliveries log WHERE ${sameDelivery('log', delivery)} AND log.run >= ${run}`;

const isRouted = (delivery: string, event: string): string => `${delivery}.endpoint = ANY(${event}.endpoints)`;

/** A subquery for `LATERAL`: the event at a place in a feed, unless it is gone. */
export const eventAt = (stream: string, sequence: string): string =>
  `(SELECT * FROM surehook.events stored WHERE stored.stream = ${stream} AND stored.sequence = ${sequence} LIMIT 1)`;

/** A subquery for `LATERAL`: the events of a row that has a `stream`, from `above` and up to `through`. */
export const eventsIn = (stretch: string): string => `(
  SELECT * FROM surehook.events stored WHERE stored.stream = ${stretch}.stream
    AND stored.sequence > ${stretch}.above AND stored.sequence <= ${stretch}.through OFFSET 0)`;

export const isStored = (stream: string, sequence: string): string =>
  `((SELECT true FROM ${eventAt(stream, sequence)} found) IS NOT NULL)`;

/** **Erased**: the event's data is gone, so it is never sent again, and no answer to it is kept. */
export const isErased = (event: string): string => `(${event}.erasure IS NOT NULL)`;

/** **Swept**: retention has found the event expired, and it will go with its period. No replay may start on it. */
export const isSwept = (event: string): string => `
  (${event}.period < 0 AND (-${event}.period, ${event}.stream, ${event}.sequence)
     <= (SELECT -period, swept_stream, swept_sequence FROM surehook.periods ORDER BY period DESC LIMIT 1))`;

/** **Owed**: the event was routed to the endpoint when it was accepted, or has been replayed to it since. */
export const isOwed = (delivery: string, event: string): string =>
  `(${isRouted(delivery, event)} OR EXISTS (SELECT FROM ${laterRuns(delivery)} OFFSET 0))`;

/** **Pulled**: the endpoint is sent nothing. Its deliveries wait in the feed for its reader, so none can go missing. */
export const isPulled = (endpoint: string): string =>
  `((SELECT destination FROM surehook.endpoints own WHERE own.endpoint = ${endpoint} LIMIT 1) IS NOT DISTINCT FROM 'pull')`;

/** A subquery for `LATERAL`: the deliveries that an event owed when it was accepted. Each has a first run. */
export const firstRunsOf = (event: string): string =>
  `(SELECT endpoint, ${event}.sequence FROM unnest(${event}.endpoints) endpoint)`;

/** A subquery for `LATERAL`: all the deliveries that an event owes. `replayed` is an array of endpoints that had replays. */
export const deliveriesOf = (event: string, replayed: string): string => `(
  ${firstRunsOf(event)}
  UNION ALL
  SELECT endpoint, sequence FROM (SELECT endpoint, ${event}.sequence FROM unnest(${replayed}) endpoint) extra
  WHERE NOT ${isRouted('extra', event)} AND ${isOwed('extra', event)})`;

/** Only an endpoint that has had a replay can be owed an event that was not routed to it. */
export const hadReplays = (endpoint: string): string =>
  `((SELECT true FROM surehook.replay_items item WHERE item.endpoint = ${endpoint} LIMIT 1) IS NOT NULL)`;

/** The array of a feed's endpoints that `deliveriesOf` takes. */
export const replayedEndpoints = (stream: string): string =>
  `ARRAY(SELECT endpoint FROM surehook.endpoints own WHERE own.stream = ${stream} AND ${hadReplays('own.endpoint')})`;

/** A subquery for `LATERAL`: the newest row of `replay_items`. A delivery that has none is in its first run. */
export const latestRun = (delivery: string): string =>
  `(SELECT * FROM ${laterRuns(delivery)} ORDER BY run DESC LIMIT 1)`;

/** **Current state**: a row of `status`, `reason`, `next_attempt_at` and `tried`. A migration defines the function. */
export const currentState = (delivery: string): string =>
  `surehook.delivery_state(${delivery}.endpoint, ${delivery}.sequence)`;

/** **Superseded**: a later run has been started, so this one's jobs are void. */
export const isSuperseded = (delivery: string, run: string): string =>
  `EXISTS (SELECT FROM ${laterRuns(delivery)} AND item.run > ${run} OFFSET 0)`;

/** **Parked**: a job of this run waits in the backlog. Naming both values of `tried` lets the key be used. */
export const isParked = (delivery: string, run: string): string => `
  EXISTS (SELECT FROM surehook.backlog parked WHERE ${sameDelivery('parked', delivery)}
          AND parked.tried IN (false, true) AND parked.run = ${run} OFFSET 0)`;

/** **Recorded**: the log has the outcome of this attempt, or something later that makes the attempt needless. */
export const isRecorded = (delivery: string, run: string, attempt: string): string => `
  EXISTS (SELECT FROM ${logged(delivery, run)}
          AND (log.run > ${run} OR log.attempt >= ${attempt} OR log.status <> 'pending') OFFSET 0)`;

export const wasTriedSince = (delivery: string, time: string): string => `
  EXISTS (SELECT FROM surehook.attempts made WHERE ${sameDelivery('made', delivery)} AND made.started_at >= ${time} OFFSET 0)`;

/**
 * **Cancelled too late**: this run is a cancellation, and the endpoint took the webhook all the same, as when a request
 * was in flight. A success from before the latest replay does not count, since it is the replay that was cancelled.
 */
export const isCancelledTooLate = (delivery: string, run: string): string => `
  (EXISTS (SELECT FROM ${laterRuns(delivery)} AND item.run = ${run} AND item.cancel OFFSET 0)
   AND EXISTS (SELECT FROM surehook.attempts made WHERE ${sameDelivery('made', delivery)} AND made.error IS NULL
               AND NOT EXISTS (SELECT FROM ${laterRuns(delivery)} AND item.run > made.run AND NOT item.cancel
                               AND item.created_at > made.started_at + made.duration_ms * interval '1 ms' OFFSET 0)
               OFFSET 0))`;

/** The status that the log gives this run, or the one that superseded it. Null until either has a fact. */
export const loggedStatus = (delivery: string, run: string): string => `(SELECT status FROM ${logged(delivery, run)})`;

/** **Finished**: when the delivery's latest run succeeded, died or was cancelled. Null while anything is left to do. */
export const finishedAt = (delivery: string): string => `
  (SELECT updated_at FROM ${logged(delivery, '1')} AND log.status <> 'pending' AND NOT ${isSuperseded('log', 'log.run')})`;

/**
 * **Genuine**: the job is about the rows that its numbers find. After a failover or a restore, Postgres gives out
 * numbers again that Kafka's records still use. It does not give out the millisecond at which a run began again.
 * `event` is the job's `eventAt`, joined on the left.
 */
export const isGenuine = (job: string, event: string): string => `
  (${event}.sequence IS NOT NULL AND CASE
     WHEN ${job}.run = 1 THEN ${event}.accepted_at = ${job}.run_started_at AND ${isRouted(job, event)}
     ELSE EXISTS (SELECT FROM ${laterRuns(job)} AND item.run = ${job}.run AND item.stream = ${job}.stream
                  AND date_trunc('milliseconds', item.created_at) = ${job}.run_started_at OFFSET 0)
   END)`;
