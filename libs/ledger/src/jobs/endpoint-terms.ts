import type { EndpointStatus, Ordering } from '#surehook/domain';

/** What decides whether an endpoint may be sent anything now. */
export interface EndpointTerms {
  /** Differs after any change, and for another endpoint with the same number. Revisions have no order. */
  revision: string;
  status: EndpointStatus | 'deleted';
  ordering: Ordering;
  /** Null if it asked for no wait, or its owner has lifted that. */
  retry_after_until: Date | null;
}

/** SQL for a row of `endpoints`. Its `version` alone is a number, which a failover can give out again. */
export const revisionOf = (endpoint: string): string =>
  `${endpoint}.version || ' ' || date_part('epoch', ${endpoint}.updated_at)`;

/** SQL: until when a Retry-After holds the endpoint, or null. */
export const retryAfterUntil = (endpoint: string): string =>
  `(SELECT until FROM surehook.retry_afters held WHERE held.endpoint = ${endpoint})`;

/** A subquery for `LATERAL`: the `EndpointTerms` of an endpoint. One that was erased with its tenant counts as deleted. */
export const termsOf = (endpoint: string): string => `(
  SELECT coalesce(${revisionOf('p')}, '') AS revision,
         CASE WHEN p.version IS NULL OR p.deleted_at IS NOT NULL THEN 'deleted' ELSE p.status END AS status,
         coalesce(p.ordering, 'none') AS ordering,
         ${retryAfterUntil(endpoint)} AS retry_after_until
  FROM (SELECT) one
  LEFT JOIN LATERAL (SELECT * FROM surehook.endpoints known WHERE known.endpoint = ${endpoint} LIMIT 1) p ON true)`;
