import { HEADER_NAME, HEADER_TEXT, isCustomHeaderName } from '#surehook/domain';
import type { Result, Webhook } from './task';

const METHODS = ['POST', 'PUT', 'PATCH'];
const MAX = { headers: 20, length: 4096 };

/** Holds what a handler returned to what may be sent to the endpoint at `endpointUrl`. */
export function vetWebhook({ body, headers, method, url }: Webhook, endpointUrl: string): Result {
  const home = new URL(endpointUrl);
  const target = url.length <= MAX.length && URL.canParse(url, endpointUrl) ? new URL(url, endpointUrl) : undefined;
  // A broker's URL has no origin, and its messages no method.
  if (home.origin === 'null') {
    if (target?.href !== home.href || method !== 'POST') {
      return { error: 'webhook.url and webhook.method can be changed only for an http endpoint' };
    }
  } else if (!target?.href.startsWith(`${home.origin}/`)) {
    return { error: `webhook.url must stay within ${home.origin}, and have at most ${MAX.length} characters` };
  }
  if (!METHODS.includes(method.toUpperCase())) return { error: `webhook.method must be one of ${METHODS.join(', ')}` };

  const given = Object.entries(headers);
  if (given.length > MAX.headers) return { error: `webhook.headers may have at most ${MAX.headers} headers` };
  const allowed: Record<string, string> = {};
  for (const [name, value] of given) {
    if (!HEADER_NAME.test(name) || !HEADER_TEXT.test(value) || value.length > MAX.length) {
      const which = JSON.stringify(name.slice(0, 128));
      return { error: `the header ${which} needs a valid name, and up to ${MAX.length} printable ASCII characters` };
    }
    // Surehook sets the signatures and the framing, whatever the code says.
    if (isCustomHeaderName(name) || name.toLowerCase() === 'content-type') allowed[name.toLowerCase()] = value;
  }
  return { webhook: { body, headers: allowed, method: method.toUpperCase(), url: target.href } };
}
