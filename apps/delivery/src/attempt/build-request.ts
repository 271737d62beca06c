import {
  basicAuthorization,
  type EndpointSecrets,
  type Job,
  JSON_TYPE,
  keysAt,
  legacySignature,
  sharedSecretsOf,
  standardSignature,
  TEST_HEADER,
  timestampedSignature,
  webhookBody,
} from '#surehook/domain';
import type { Webhook as Transformed } from '#surehook/transform';
import type { Message } from '../destinations/destination';
import { pathOf, type Target } from './targets';

export interface Webhook {
  id: string;
  /** For a batch, those of its first member. */
  job: Job;
  envelope: string;
  traceparent: string;
  /** The body of a batch. */
  batch?: string;
  /** What the endpoint's transformation made of the envelope. */
  transformed?: Transformed;
}

export interface Defaults {
  signatureHeader: string;
  timeoutMs: number;
}

export function buildRequest(
  { id, job, envelope, traceparent, batch, transformed }: Webhook,
  target: Target,
  sealed: EndpointSecrets,
  defaults: Defaults,
  now: number,
): Message {
  const plain = batch === undefined ? webhookBody(envelope, target.payload) : { body: batch, contentType: JSON_TYPE };
  const body = Buffer.from(transformed?.body ?? plain.body);
  const { headers: custom = {}, credentials } = sealed;
  const keys = keysAt(sealed, now);
  const secrets = sharedSecretsOf(keys);
  const signed = { id, timestamp: Math.floor(now / 1000), body };

  // By lower-case name, and in rising precedence: nothing can replace a signature.
  const headers = new Map<string, [string, string]>();
  const set = (name: string, value: string): unknown => headers.set(name.toLowerCase(), [name, value]);
  // A broker's password opens the connection, and must not reach those who read its messages.
  if (target.destination === 'http') {
    set('user-agent', 'Surehook');
    if (credentials) set('authorization', basicAuthorization(credentials));
  }
  for (const [name, value] of Object.entries(custom)) set(name, value);
  set('content-type', plain.contentType);
  if (transformed) for (const [name, value] of Object.entries(transformed.headers)) set(name, value);
  // It has room for one signature, so it changes over when the overlap of a rotation ends.
  const legacy = target.legacy_signature;
  if (legacy && secrets.length > 0) set(legacy.header, legacySignature(secrets[0]!, body, legacy));
  const signature = standardSignature(keys, signed);
  for (const prefix of target.header_prefix ? ['webhook', target.header_prefix] : ['webhook']) {
    set(`${prefix}-id`, id);
    set(`${prefix}-timestamp`, String(signed.timestamp));
    set(`${prefix}-signature`, signature);
  }
  if (secrets.length > 0) set(defaults.signatureHeader, timestampedSignature(secrets, signed));
  set('surehook-attempt', String(job.attempt));
  if (job.test) set(TEST_HEADER, 'true');
  set('traceparent', traceparent);

  const flat: string[] = [];
  for (const [name, value] of headers.values()) flat.push(name, value);
  const path = transformed ? pathOf(new URL(transformed.url)) : target.path;
  return {
    id,
    job,
    envelope,
    path,
    method: transformed?.method,
    headers: flat,
    body,
    timeoutMs: target.timeout_ms ?? defaults.timeoutMs,
  };
}
