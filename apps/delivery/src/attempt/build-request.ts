import {
  basicAuthorization,
  cutPayload,
  type EndpointSecrets,
  legacySignature,
  standardSignature,
  TEST_HEADER,
  timestampedSignature,
} from '#surehook/domain';
import type { Webhook as Transformed } from '#surehook/transform';
import type { WebhookRequest } from '../destinations/http/exchange';
import { pathOf, type Target } from './targets';

export interface Webhook {
  id: string;
  envelope: string;
  attempt: number;
  test?: true;
  traceparent: string;
  /** What the endpoint's transformation made of the envelope. */
  transformed?: Transformed;
}

export interface Defaults {
  signatureHeader: string;
  timeoutMs: number;
}

export function buildRequest(
  { id, envelope, attempt, test, traceparent, transformed }: Webhook,
  target: Target,
  { secret, previous, headers: custom = {}, credentials }: EndpointSecrets,
  defaults: Defaults,
  now: number,
): WebhookRequest {
  const body = Buffer.from(transformed?.body ?? cutPayload(envelope, target.payload));
  const secrets = previous && now < previous.until ? [previous.secret, secret] : [secret];
  const signed = { id, timestamp: Math.floor(now / 1000), body };

  // By lower-case name, and in rising precedence: nothing can replace a signature.
  const headers = new Map<string, [string, string]>();
  const set = (name: string, value: string): unknown => headers.set(name.toLowerCase(), [name, value]);
  set('user-agent', 'Surehook');
  if (credentials) set('authorization', basicAuthorization(credentials));
  for (const [name, value] of Object.entries(custom)) set(name, value);
  set('content-type', 'application/json');
  if (transformed) for (const [name, value] of Object.entries(transformed.headers)) set(name, value);
  // It has room for one signature, so it changes over when the overlap of a rotation ends.
  const legacy = target.legacy_signature;
  if (legacy) set(legacy.header, legacySignature(secrets[0]!, body, legacy));
  set('webhook-id', id);
  set('webhook-timestamp', String(signed.timestamp));
  set('webhook-signature', standardSignature(secrets, signed));
  set(defaults.signatureHeader, timestampedSignature(secrets, signed));
  set('surehook-attempt', String(attempt));
  if (test) set(TEST_HEADER, 'true');
  set('traceparent', traceparent);

  const flat: string[] = [];
  for (const [name, value] of headers.values()) flat.push(name, value);
  const { origin, timeout_ms } = target;
  const path = transformed ? pathOf(new URL(transformed.url)) : target.path;
  return {
    origin,
    path,
    method: transformed?.method,
    headers: flat,
    body,
    timeoutMs: timeout_ms ?? defaults.timeoutMs,
  };
}
