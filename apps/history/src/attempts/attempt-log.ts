import { Injectable } from '@nestjs/common';
import { attemptId, deliveryId, maySeeEndpoint, NotFound, parseAttemptId, traceIdOf } from '#surehook/domain';
import { type Caller, decodeCursor, type Page, toPage } from '#surehook/http';
import {
  findAttempt,
  findAttempts,
  type FoundAttempt,
  inIndexOrder,
  recordEndpointActivity,
  scopeOf,
  windowsOf,
} from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { eraseAnswer } from '../erasures/erase-answers';
import { AttemptPosition, type EventAttemptFilters, LoggedAttempt } from './attempt-log.schemas';

/** Attempts across deliveries: those of an endpoint, or those of an event. */
@Injectable()
export class AttemptLog {
  constructor(private readonly database: Database) {}

  async get(caller: Caller, id: string): Promise<LoggedAttempt> {
    const key = parseAttemptId(id);
    const found = key && (await findAttempt(this.database.lists.of(caller.tenantId), key));
    if (!found || !maySeeEndpoint(caller, found.tenant_id, found.endpoint_id)) throw new NotFound('attempt');
    return present(found);
  }

  async eraseAnswer(caller: Caller, id: string): Promise<void> {
    const { shaping } = await this.get(caller, id);
    const key = parseAttemptId(id)!;
    await this.database.transaction(async (sql) => {
      await eraseAnswer(sql, key, shaping?.batch);
      await recordEndpointActivity(sql, caller, key.endpoint, { action: 'answer.erased', targetId: id });
    });
  }

  /** It takes an `endpoint_id`, or else a `tenant_id` and the `sequence` of an event. */
  async list(caller: Caller, filters: EventAttemptFilters, sequence?: number): Promise<Page<LoggedAttempt>> {
    const { limit, until } = filters;
    const after = decodeCursor(AttemptPosition, filters.cursor) ?? filters.after;
    const scope = await scopeOf(this.database, caller, filters);
    const found = await inIndexOrder(this.database, scope.tenantId, async (sql) => {
      // No attempt comes before its event, so `until` bounds the events too.
      const [feed] = await windowsOf(sql, scope, { until });
      if (!feed) return [];
      const window = sequence === undefined ? feed : { ...feed, first: sequence, last: sequence };
      return findAttempts(sql, window, filters, limit + 1, after);
    });
    return toPage(found, limit, attemptId, present);
  }
}

/** Parsing drops the columns that the schema does not name. */
function present(found: FoundAttempt): LoggedAttempt {
  const ids = { id: attemptId(found), delivery_id: deliveryId(found), trace_id: traceIdOf(found.traceparent) };
  return LoggedAttempt.parse({ ...found, ...ids });
}
