import type { Change, EndpointState } from '../health/endpoint-state';

export type NoticeType = Change | 'deliveries.dead' | 'certificate.expiring';

export interface NoticeData {
  tenant_id: string;
  endpoint_id: string;
  /** With no query, which often holds a token. */
  url: string;
  /** Why it was disabled, if it is. */
  reason: EndpointState['disabled_reason'];
  failure_streak: number;
  failing_since: string | null;
  last_error: string | null;
  last_status_code: number | null;
  last_response_body: string | null;
  /** For `deliveries.dead`: how many since the last such notice. */
  count?: number;
  /** For `certificate.expiring`. */
  certificate?: { part: 'cert' | 'ca'; subject: string; expires_at: string };
}

export interface Notice {
  type: NoticeType;
  data: NoticeData;
}

export function noticeOf(
  type: NoticeType,
  endpoint: { id: string; tenant_id: string; url: string },
  state: EndpointState,
): Notice {
  const { failure_streak, last_error, last_status_code, last_response_body } = state;
  const data = {
    tenant_id: endpoint.tenant_id,
    endpoint_id: endpoint.id,
    url: endpoint.url.split(/[?#]/)[0]!,
    reason: state.disabled_reason,
    failure_streak,
    failing_since: state.failing_since?.toISOString() ?? null,
    last_error,
    last_status_code,
    last_response_body,
  };
  return { type, data: type === 'deliveries.dead' ? { ...data, count: state.untold_dead } : data };
}
