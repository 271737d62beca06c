import { rateOf, type Throttled } from './rate';

export interface SvixEndpoint extends Throttled {
  /** Given when it comes from another server, and is to be kept. */
  id?: string;
  url: string;
  uid?: string | null;
  description?: string;
  disabled?: boolean;
  eventTypes?: string[] | null;
  /** The older name of `eventTypes`. */
  filterTypes?: string[] | null;
  channels?: string[] | null;
  metadata?: Record<string, string>;
  headers?: Record<string, string> | null;
  secret?: string | null;
}

export interface EndpointChange {
  url?: string;
  uid?: string | null;
  description?: string | null;
  event_types?: string[] | null;
  channels?: string[] | null;
  rate_limit?: number | null;
  metadata?: Record<string, string>;
  headers?: Record<string, Header> | null;
}

type Header = string | { value: string; readable: true };

export interface EndpointRequest extends EndpointChange {
  tenant_id: string;
  id?: string;
  url: string;
  secret?: string;
  status: 'enabled' | 'disabled';
  payload: 'raw';
  header_prefix: 'svix';
}

/** Svix reads a secret with no prefix as base64 too, where Surehook would take its text for the key. */
export function secretFrom(key: string): string {
  return /^wh(sec|sk)_/.test(key) ? key : `whsec_${key}`;
}

const SENSITIVE_HEADER = /^((proxy-)?authorization|(www|proxy)-authenticate|x-auth-token|x-api-key)$/i;

/** Svix shows a header's value again, unless its name is one that carries credentials. */
export function headerFrom(name: string, value: string): Header {
  return SENSITIVE_HEADER.test(name) ? value : { value, readable: true };
}

/** The body of `PATCH /v1/endpoints/{id}`. What is absent stays absent. `disabled` has routes of its own. */
export function endpointChangeFrom(endpoint: Partial<SvixEndpoint>): EndpointChange {
  const { url, uid, description, eventTypes, filterTypes, channels, metadata, headers } = endpoint;
  return {
    url,
    uid,
    description: description === '' ? null : description,
    event_types: eventTypes === undefined ? filterTypes : eventTypes,
    channels,
    rate_limit: rateOf(endpoint),
    metadata,
    headers:
      headers && Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, headerFrom(name, value)])),
  };
}

/** The body of `POST /v1/endpoints`, for a receiver that expects Svix's bare payload and headers. */
export function endpointFrom(tenantId: string, endpoint: SvixEndpoint): EndpointRequest {
  const { id, url, secret, disabled } = endpoint;
  return {
    ...endpointChangeFrom(endpoint),
    tenant_id: tenantId,
    id,
    url,
    secret: secret ? secretFrom(secret) : undefined,
    status: disabled ? 'disabled' : 'enabled',
    payload: 'raw',
    header_prefix: 'svix',
  };
}
