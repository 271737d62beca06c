import {
  webhookBody,
  isPrivateKey,
  isPublicKey,
  type PayloadForm,
  readPrivateKey,
  secretFromBytes,
  type SigningKey,
  standardSignature,
  TEST_HEADER,
  timestampedSignature,
} from '#surehook/domain';
import { OperatorError } from '#surehook/runtime';
import type { ExactEvent } from '#surehook/sdk';
import { createHmac } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { request } from 'undici';
import { keyOf, withApi } from './connect';
import { feedQuery, follow } from './feed';
import type { FeedOptions } from './options';
import { printable, write } from './output';

export interface ListenOptions extends FeedOptions {
  forwardTo: string;
  secret?: string;
  header?: Record<string, string>;
  payload: PayloadForm;
}

type Outcome = { status_code: number; response_body: string } | { error: string };

const TIMEOUT_MS = 30_000;
const EXCERPT_BYTES = 200;

export function listen(options: ListenOptions): Promise<void> {
  return withApi(options, async (api) => {
    const key = signingKeyOf(options);
    const { secret } = key;
    const query = await feedQuery(api, options, 0);
    const ready = `Forwarding to ${options.forwardTo}. The ${key.private_key ? 'public key' : 'signing secret'} is ${secret}`;
    await write(`${options.json ? JSON.stringify({ forward_to: options.forwardTo, secret }) : ready}\n`);
    for await (const { events } of follow(api, query)) {
      for (const event of events) if (!event.erased) await forward(event, key, options);
    }
  });
}

function signingKeyOf(options: ListenOptions): SigningKey {
  // Derived from the API key, so that it is the same on each run and can stay in the local server's settings.
  const secret = options.secret ?? secretFromBytes(createHmac('sha256', keyOf(options)).update('listen').digest());
  if (!isPrivateKey(secret) && !isPublicKey(secret)) return { secret };
  const pair = isPrivateKey(secret) && readPrivateKey(secret);
  if (!pair) throw new OperatorError('To sign with ed25519, --secret must be a whole private key (whsk_...)');
  return pair;
}

async function forward(event: ExactEvent, key: SigningKey, options: ListenOptions): Promise<void> {
  const { id, type, sequence } = event;
  // A development server restarts on each save, and what comes meanwhile should wait for it.
  for (let tries = 0; ; tries++) {
    const started = Date.now();
    const outcome = await post(event, key, options);
    if (outcome) {
      const duration_ms = Date.now() - started;
      const line = `${new Date().toLocaleTimeString('en-GB')}  ${type}  ${id}  ${describe(outcome, duration_ms)}`;
      return write(
        `${options.json ? JSON.stringify({ id, type, sequence, duration_ms, ...outcome }) : printable(line)}\n`,
      );
    }
    if (tries === 0) console.error(`Nothing listens at ${options.forwardTo}. Waiting for it.`);
    await delay(250);
  }
}

function describe(outcome: Outcome, durationMs: number): string {
  if ('error' in outcome) return `failed: ${outcome.error}`;
  const excerpt = outcome.status_code >= 300 ? outcome.response_body.replace(/\s+/g, ' ') : '';
  return `${outcome.status_code} in ${durationMs} ms  ${excerpt}`.trim();
}

/** Nothing if the connection was refused. */
async function post(
  { id, raw, test }: ExactEvent,
  key: SigningKey,
  options: ListenOptions,
): Promise<Outcome | undefined> {
  const { body, contentType } = webhookBody(raw, options.payload);
  const signed = { id, timestamp: Math.floor(Date.now() / 1000), body: Buffer.from(body) };
  const signatureHeader = process.env.SUREHOOK_SIGNATURE_HEADER || 'surehook-signature';
  const headers = {
    ...options.header,
    'content-type': contentType,
    'webhook-id': id,
    'webhook-timestamp': String(signed.timestamp),
    'webhook-signature': standardSignature([key], signed),
    ...(!key.private_key && { [signatureHeader]: timestampedSignature([key.secret], signed) }),
    'surehook-attempt': '1',
    ...(test && { [TEST_HEADER]: 'true' }),
  };
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    // A fresh connection each time: one kept from before a restart would be reset, not refused.
    const answer = await request(options.forwardTo, {
      method: 'POST',
      headers,
      body: signed.body,
      signal,
      reset: true,
    });
    let response_body = '';
    for await (const chunk of answer.body) {
      response_body = chunk.toString('utf8', 0, EXCERPT_BYTES);
      break;
    }
    return { status_code: answer.statusCode, response_body };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return code === 'ECONNREFUSED' ? undefined : { error: message || String(code) };
  }
}
