import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import type { DeliveryKey, Ordering } from '#surehook/domain';
import { endpointExists, type EndpointTerms, isPending, termsOf } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Clock, Lifecycle, Settings } from '#surehook/runtime';
import { Lanes } from '../lanes/lanes';
import { FREED_AT_ONCE, type Turn } from './statements';
import { Turns } from './turns';

const INTERVAL_MS = 1000;
const CHECKED_AT_ONCE = 2000;
const CHECKED_AT_FRONT = 16;
const START: DeliveryKey = { endpoint: 0, sequence: 0 };

/** An endpoint that has had turns, once for each ordering under which it may hold jobs. */
interface Line extends EndpointTerms {
  endpoint: number;
  held_under: Ordering;
  /** When the oldest held run began. */
  oldest: Date | null;
}

const LINES = `
  SELECT c.endpoint, held_under, terms.*,
         (SELECT min(run_started_at) FROM surehook_delivery.held_jobs h
          WHERE h.endpoint = c.endpoint AND h.ordering = held_under AND run_started_at > '-infinity') AS oldest
  FROM surehook_delivery.turn_cursors c, LATERAL ${termsOf('c.endpoint')} terms, unnest('{subject,endpoint}'::text[]) held_under
  WHERE c.endpoint % $1 = ANY($2)`;

const FORGET_ERASED = `
  DELETE FROM surehook_delivery.turn_cursors c WHERE endpoint = ANY($1) AND NOT ${endpointExists('c.endpoint')}
    AND NOT EXISTS (SELECT FROM surehook_delivery.held_jobs h WHERE h.endpoint = c.endpoint OFFSET 0)
    AND NOT EXISTS (SELECT FROM surehook_delivery.turns t WHERE t.endpoint = c.endpoint OFFSET 0)`;

/** The next turns after $2 and $3, of any endpoint. Those of the endpoints $1 are checked against the ledger. */
const nextTurns = (finished: boolean): string => `
  SELECT endpoint, sequence, run, t.ctid, CASE WHEN endpoint = ANY($1) THEN NOT ${isPending('t')} END AS over
  FROM (SELECT endpoint, sequence, stream, run, ctid FROM surehook_delivery.turns
        WHERE finished = ${finished} AND (endpoint, sequence) > ($2, $3)
        ORDER BY endpoint, sequence LIMIT ${CHECKED_AT_ONCE}) t`;

const LAST_CHECKED = `
  SELECT endpoint, sequence, count(*) OVER () AS checked FROM seen ORDER BY endpoint DESC, sequence DESC LIMIT 1`;

// A turn that a replay is taking up again is locked, or has a new `ctid`.
const PRUNE = `
  WITH seen AS MATERIALIZED (${nextTurns(true)}), pruned AS (
    DELETE FROM surehook_delivery.turns WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM surehook_delivery.turns WHERE ctid = ANY(ARRAY(SELECT ctid FROM seen WHERE over)) AND finished
      FOR UPDATE SKIP LOCKED))
  ) ${LAST_CHECKED}`;

// The front of each endpoint is checked every time, since a lap over a million turns takes minutes.
const FIND_OVER = `
  WITH seen AS MATERIALIZED (${nextTurns(false)}), front AS MATERIALIZED (
    SELECT t.* FROM unnest($1::int[]) own (endpoint),
    LATERAL (SELECT endpoint, sequence, stream, run FROM surehook_delivery.turns
             WHERE NOT finished AND endpoint = own.endpoint ORDER BY sequence LIMIT ${CHECKED_AT_FRONT}) t
  )
  SELECT (SELECT row_to_json(last) FROM (${LAST_CHECKED}) last) AS last, ARRAY(
    SELECT row_to_json(found) FROM (SELECT endpoint, sequence, run FROM seen WHERE over
                                    UNION SELECT endpoint, sequence, run FROM front WHERE NOT ${isPending('front')}) found
  ) AS over`;

type Checked = DeliveryKey & { checked: number };
const nextStart = (last?: Checked | null): DeliveryKey => (last?.checked === CHECKED_AT_ONCE ? last : START);

/** What order needs apart from the lanes, for the endpoints of the owned partitions. Without any, it is one query. */
@Injectable()
export class Upkeep implements OnApplicationBootstrap {
  private prunedThrough = START;
  private checkedThrough = START;

  constructor(
    private readonly database: Database,
    private readonly lanes: Lanes,
    private readonly turns: Turns,
    private readonly settings: Settings,
    private readonly clock: Clock,
    private readonly lifecycle: Lifecycle,
  ) {}

  onApplicationBootstrap(): void {
    this.lifecycle.every('keeping the order', INTERVAL_MS, () => this.pass());
  }

  /** Gives whether there may be more to do at once. */
  private async pass(): Promise<boolean> {
    const owned = this.lanes.owned();
    if (!owned[0]) return false;
    const lines = await this.database.query<Line>(LINES, [owned[0].count, owned.map(({ number }) => number)]);
    if (lines.length === 0) return false;

    let more = false;
    for (const line of lines) if ((await this.freeNeedless(line)) === FREED_AT_ONCE) more = true;
    const endpoints = [...new Set(lines.map(({ endpoint }) => endpoint))];
    await this.writeOffUnreported(endpoints);
    await this.prune(endpoints);
    const deleted = lines.filter(({ status }) => status === 'deleted').map(({ endpoint }) => endpoint);
    if (deleted.length > 0) await this.database.query(FORGET_ERASED, [deleted]);
    return more || this.prunedThrough !== START;
  }

  /** Frees the jobs that have expired, and all of them if the endpoint has stopped or changed its ordering. */
  private async freeNeedless({ endpoint, held_under, oldest, ordering, status }: Line): Promise<number> {
    if (!oldest) return 0;
    const stillHolds = ordering === held_under && (status === 'enabled' || status === 'paused');
    if (!stillHolds) return this.turns.freeOldest(endpoint, held_under, 'infinity');
    const expiredBy = new Date(this.clock.wall() - this.settings.retryPolicy.maxAgeMs);
    return oldest <= expiredBy ? this.turns.freeOldest(endpoint, held_under, expiredBy) : 0;
  }

  /** A run can end with its turn unfinished: its worker died in between, or the endpoint was not ordered just then. */
  private async writeOffUnreported(endpoints: number[]): Promise<void> {
    const { endpoint, sequence } = this.checkedThrough;
    const values = [endpoints, endpoint, sequence];
    const [found] = await this.database.query<{ last: Checked | null; over: Turn[] }>(FIND_OVER, values);
    if (found!.over.length > 0) await this.turns.writeOff(found!.over);
    this.checkedThrough = nextStart(found!.last);
  }

  /** Deletes the finished turns that the delivery log has caught up with. */
  private async prune(endpoints: number[]): Promise<void> {
    const { endpoint, sequence } = this.prunedThrough;
    const [last] = await this.database.query<Checked>(PRUNE, [endpoints, endpoint, sequence]);
    this.prunedThrough = nextStart(last);
  }
}
