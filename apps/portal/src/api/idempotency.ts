import type { Middleware } from 'openapi-fetch';
import { randomId } from './random-id';

/** The key of each POST that may have taken effect without our hearing of it, by its address and body. */
const unanswered = new Map<string, string>();

/** A POST that is sent again before it has had its answer carries the same key, so it takes effect once. */
export const idempotency: Middleware = {
  async onRequest({ request }) {
    if (request.method !== 'POST') return;
    const asked = `${request.url} ${await request.clone().text()}`;
    if (!unanswered.has(asked)) unanswered.set(asked, randomId());
    request.headers.set('idempotency-key', unanswered.get(asked)!);
  },
  async onResponse({ request, response }) {
    const key = request.headers.get('idempotency-key');
    // A 5xx may be a gateway's, which gave up on a request that then went through.
    if (!key || response.status >= 500) return;
    // The connection can still break within the body.
    await response.clone().arrayBuffer();
    for (const [asked, itsKey] of unanswered) if (itsKey === key) unanswered.delete(asked);
  },
};

/** After "pause" with no answer and then "resume", a second "pause" is a new wish, not a retry. */
export function forgetUnanswered(): void {
  unanswered.clear();
}
