import { rateOf, type Throttled } from './rate';

export interface SvixApplication extends Throttled {
  /** Given when it comes from another server, and is to be kept. */
  id?: string;
  uid?: string | null;
  name: string;
  metadata?: Record<string, string>;
}

export interface TenantRequest {
  alias?: string;
  uid: string | null;
  name: string;
  metadata: Record<string, string>;
}

/**
 * The key of a tenant's metadata that keeps an application's rate. As in Svix's open-source server, it slows nothing.
 * A tenant's `events_per_second` would refuse messages, which no program written for Svix expects.
 */
export const RATE_KEY = 'svix.throttleRate';

/** The body of `POST /v1/tenants`, or of a PATCH that replaces what Svix knows of the tenant. */
export function tenantFrom(application: SvixApplication): TenantRequest {
  const { id, uid, name, metadata } = application;
  const rate = rateOf(application);
  return { alias: id, uid: uid ?? null, name, metadata: { ...metadata, ...(rate && { [RATE_KEY]: String(rate) }) } };
}
