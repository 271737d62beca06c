import { Injectable } from '@nestjs/common';
import { printable, tenantScope } from '#surehook/domain';
import { ACCESS, type Caller, decodeCursor, type Page, toPage } from '#surehook/http';
import { findEndpoint } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { z } from 'zod';
import type { ActivityEntry, ActivityQuery } from './activity.schemas';

const Position = z.tuple([z.iso.datetime().refine((at) => at >= '1970'), printable(64)]);

const FOR_OPERATORS = 'surehook_control.activity';

const BY_OPERATOR = `role IN (${ACCESS.operator.map((role) => `'${role}'`).join(', ')})`;
/** The things that a tenant can read through other routes. Of the rest, such as its own metadata, it sees no fields. */
const OPEN_TO_TENANTS = `split_part(action, '.', 1) IN ('endpoint', 'secret', 'delivery', 'replay')`;

// Filters apply to this, so a search for an operator's name finds nothing. The generation keeps an erased tenant's
// entries from the next one that takes its id.
const FOR_TENANTS = `(
  SELECT id, at, action, tenant_id, endpoint_id, target_id,
         CASE WHEN ${BY_OPERATOR} THEN 'operator' ELSE actor END AS actor,
         CASE WHEN ${BY_OPERATOR} THEN 'operator' ELSE role END AS role,
         CASE WHEN NOT ${BY_OPERATOR} THEN ip END AS ip,
         CASE WHEN NOT ${BY_OPERATOR} THEN forwarded_for END AS forwarded_for,
         CASE WHEN ${OPEN_TO_TENANTS} THEN changes ELSE '{}' END AS changes
  FROM surehook_control.activity
  WHERE generation = coalesce((SELECT generation FROM surehook_control.tenants WHERE id = $1), 0))`;

const listOf = (entries: string): string => `
  SELECT id, at, actor, role, ip, forwarded_for, action, tenant_id, endpoint_id, target_id, changes FROM ${entries} a
  WHERE ($1::text IS NULL OR tenant_id = $1) AND ($2::text IS NULL OR endpoint_id = $2)
    AND ($3::text IS NULL OR actor = $3) AND ($4::text IS NULL OR action = $4)
    AND ($5::timestamptz IS NULL OR at >= $5) AND ($6::timestamptz IS NULL OR at < $6)
    AND ($7::timestamptz IS NULL OR (at, id) < ($7, $8::text))
  ORDER BY at DESC, id DESC LIMIT $9`;

/** Reads the log. Every service adds to it through the ledger's `recordActivity`. */
@Injectable()
export class ActivityLog {
  constructor(private readonly database: Database) {}

  async list(caller: Caller, query: ActivityQuery): Promise<Page<ActivityEntry>> {
    const { endpoint_id, actor, action, since, until, cursor, limit } = query;
    const tenantId = tenantScope(caller, query.tenant_id);
    const isTenant = caller.tenantId !== undefined;
    // An operator may also ask for an endpoint that has been erased with its tenant.
    if (isTenant && endpoint_id) await findEndpoint(this.database, caller, endpoint_id);
    const [at, id] = decodeCursor(Position, cursor) ?? [];
    const values = [tenantId, endpoint_id, actor, action, since, until, at, id, limit + 1];
    const rows = await this.database.lists
      .of(tenantId)
      .query<ActivityEntry>(listOf(isTenant ? FOR_TENANTS : FOR_OPERATORS), values);
    return toPage(
      rows,
      limit,
      (entry) => [entry.at, entry.id],
      (entry) => entry,
    );
  }
}
