import { type Author, changesBetween, recordEndpointActivity } from '#surehook/ledger';
import type { Sql } from '#surehook/postgres';
import type { EndpointState } from './endpoint-state';

const statusOf = ({ status, disabled_reason }: EndpointState): object => ({ status, disabled_reason });

/** Adds `endpoint.enabled`, `endpoint.paused` or `endpoint.disabled` to the activity log. */
export function recordStatus(sql: Sql, author: Author, before: EndpointState, after: EndpointState): Promise<void> {
  const changes = changesBetween(statusOf(before), statusOf(after));
  return recordEndpointActivity(sql, author, after.endpoint, { action: `endpoint.${after.status}`, changes });
}
