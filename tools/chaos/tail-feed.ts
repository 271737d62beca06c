import { setTimeout as delay } from 'node:timers/promises';
import type { ApiClient } from '#surehook/testing';
import type { Checker } from './checker';

/** Follows a tenant's events API from its start, as a customer would, until `stopped`. */
export async function tailFeed(
  api: ApiClient,
  tenant: string,
  checker: Checker,
  { pollMs, stopped }: { pollMs: number; stopped: AbortSignal },
): Promise<void> {
  const query: Record<string, string> = { tenant_id: tenant, limit: '1000' };
  while (!stopped.aborted) {
    // An outage is expected, and so is a 429 for the reads that pile up in it. The checker says whether the refusal of a cursor is.
    const response = await api.get('/v1/events', query).catch(() => undefined);
    if (response?.status === 200) {
      for (const event of response.body.data) checker.read(tenant, event);
      query.cursor = response.body.next_cursor;
    } else if (response?.status === 410) {
      checker.startedOver(tenant);
      query.cursor = response.body.oldest_cursor;
    } else if (response && response.status < 500 && response.status !== 429) {
      return checker.violation(`The feed of ${tenant} answered ${response.status}: ${response.text}`);
    }
    if (!response?.body?.has_more) await delay(pollMs);
  }
}
