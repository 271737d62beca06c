import { Injectable } from '@nestjs/common';
import { SpanKind, SpanStatusCode } from '@opentelemetry/api';
import { RateLimited } from '#surehook/domain';
import { Database } from '#surehook/postgres';
import { Batcher, kafkaAttributes, newId, Settings, startBatchSpan, startSpan } from '#surehook/runtime';
import { Counter } from 'prom-client';
import { UnmatchedEvents } from '../sources/unmatched-events';
import type { Acceptance, EventInput } from './event-input';
import { createFeeds, type Locking } from '#surehook/ledger';
import { FilterSearch } from './filter-search';
import { FeedLocker } from './lock-feeds';
import { type Candidate, type NewRow, numberEvents, type Submission, type Subscriber } from './number-events';
import { insertEvents, recallKnown, recallNames } from './store-events';
import { WaitingRoom } from './waiting-room';

/** What an event takes in memory beside its data. */
const OVERHEAD_BYTES = 1024;
const TRIES_BEFORE_WAITING = 3;
const COMMIT_SPAN = { kind: SpanKind.CLIENT, attributes: { 'db.system.name': 'postgresql' } };

const accepted = new Counter({ name: 'surehook_events_accepted_total', help: 'New events that were committed' });
const rateLimited = new Counter({
  name: 'surehook_events_rate_limited_total',
  help: "Events that got 429 for their tenant's rate",
});

/** Nothing if its feeds were not all locked. `routesOf` if they were, and had filters that it has not searched for. */
type Outcome = Acceptance[] | RateLimited | { routesOf: (tenantId: string) => Subscriber[] | undefined } | undefined;

/** The one way into the event store: many callers' events share each commit. */
@Injectable()
export class Acceptor {
  private readonly locker: FeedLocker;
  // Skipping a feed that another copy has locked keeps one busy tenant from slowing the rest. Whoever is skipped
  // again and again, as a request that spans tenants can be, waits for the locks in a batch of its own kind.
  private readonly skipping = new Batcher((batch: Submission[]) => this.commit(batch, 'skip'));
  private readonly waiting = new Batcher((batch: Submission[]) => this.commit(batch, 'wait'));
  private readonly newTenants = new Batcher((ids: string[][]) => createFeeds(this.database.hot, ids.flat()));
  private readonly room = new WaitingRoom();

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly unmatched: UnmatchedEvents,
  ) {
    this.locker = new FeedLocker(settings.env.SUREHOOK_MAX_EVENTS_PER_SECOND);
  }

  /** Resolves after the commit, with an answer for each input. */
  async accept(inputs: EventInput[], terms: Omit<Submission, 'candidates' | 'search'>): Promise<Acceptance[]> {
    const bytes = inputs.reduce((sum, { data }) => sum + data.length + OVERHEAD_BYTES, 0);
    const sender = inputs[0]?.topic ?? inputs[0]?.tenantId ?? '';
    this.room.enter(sender, bytes);
    const candidates = inputs.map((input) => this.toCandidate(input));
    try {
      return await this.submit({ candidates, search: new FilterSearch(candidates), ...terms });
    } catch (error) {
      for (const { span } of candidates) span.setStatus({ code: SpanStatusCode.ERROR });
      throw error;
    } finally {
      this.room.leave(sender, bytes);
      for (const { span } of candidates) span.end();
    }
  }

  private toCandidate(input: EventInput): Candidate {
    const id = input.id ?? newId('evt');
    const span = startSpan('ingest', input.traceparent, { kind: input.topic ? SpanKind.CONSUMER : SpanKind.SERVER });
    if (span.isRecording()) {
      span.setAttributes({
        'surehook.event.id': id,
        'surehook.event.type': input.type,
        'surehook.tenant.id': input.tenantId,
        ...(input.topic && kafkaAttributes('process', input.topic)),
      });
    }
    return { input, id, apiVersion: input.apiVersion ?? this.settings.env.SUREHOOK_API_VERSION, span };
  }

  private async submit(submission: Submission): Promise<Acceptance[]> {
    let routesOf = (tenantId: string): Subscriber[] | undefined => this.locker.lastRoutes(tenantId);
    for (let tries = 0; ; tries++) {
      if (!submission.search.covers(routesOf)) await submission.search.run(routesOf);
      const outcome = await (tries < TRIES_BEFORE_WAITING ? this.skipping : this.waiting).add(submission);
      if (outcome instanceof RateLimited) {
        rateLimited.inc(submission.candidates.length);
        throw outcome;
      }
      if (Array.isArray(outcome)) return outcome;
      if (outcome) routesOf = outcome.routesOf;
      else await this.newTenants.add(submission.candidates.map(({ input }) => input.tenantId));
    }
  }

  private async commit(batch: Submission[], locking: Locking): Promise<Outcome[]> {
    const rows: NewRow[] = [];
    const candidates = batch.flatMap((submission) => submission.candidates);
    const span = startBatchSpan(
      'commit events',
      candidates.map(({ span }) => span),
      COMMIT_SPAN,
    );
    const committing = this.database.hot.session(async (sql) => {
      const tenantIds = [...new Set(candidates.map(({ input }) => input.tenantId))];
      // Pipelined, the transaction takes two round trips. After a failed statement, COMMIT rolls back.
      const [, feeds] = await Promise.all([sql.query('BEGIN'), this.locker.lock(sql, tenantIds, locking)]);
      const isLocked = ({ input }: Candidate): boolean => feeds.has(input.tenantId);
      const locked = candidates.filter(isLocked);
      await Promise.all([recallKnown(sql, locked, feeds), recallNames(sql, locked, feeds)]);
      const numbered = batch.map((one): Outcome => {
        if (!one.candidates.every(isLocked)) return undefined;
        const routesOf = (tenantId: string): Subscriber[] => feeds.get(tenantId)!.routes;
        return one.search.covers(routesOf) ? numberEvents(one, feeds, rows) : { routesOf };
      });
      await Promise.all([insertEvents(sql, rows), sql.query('COMMIT')]);
      return numbered;
    });
    const results = await committing.finally(() => span.end());
    accepted.inc(rows.length);
    this.unmatched.note(rows);
    return results;
  }
}
