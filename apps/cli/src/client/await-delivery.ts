import { OperatorError } from '#surehook/runtime';
import type { components, Surehook } from '#surehook/sdk';
import { STATUS_CODES } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import type { ApiOptions } from './options';
import { printable, report } from './output';

type Attempt = components['schemas']['Attempt'];

const PATIENCE_MS = 60_000;

export async function lastAttempt(api: Surehook, id: string): Promise<Attempt | undefined> {
  let last: Attempt | undefined;
  for await (const attempt of api.list('/v1/deliveries/{id}/attempts', { path: { id } })) last = attempt;
  return last;
}

/** Prints the receiver's answer to the first attempt of a run after `earlierRun`, and fails unless it is a success. */
export async function awaitDelivery(api: Surehook, id: string, earlierRun: number, options: ApiOptions): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await delay(200)) {
    const attempt = await lastAttempt(api, id);
    if (!attempt || attempt.run <= earlierRun) continue;
    const { status_code: status, error, duration_ms, url, response_body } = attempt;
    const did = status ? `answered ${status} in` : error === null ? 'took it in' : `failed with ${error} after`;
    const outcome = `${url} ${did} ${duration_ms} ms`;
    // Some errors say more than their status does, such as AWS's reason or where a redirect leads.
    const saysMore = status && error && error !== `Answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
    const lines = [outcome, ...(saysMore ? [error] : []), ...(response_body ? response_body.split(/\r?\n/) : [])];
    if (attempt.response_truncated) lines.push('(The answer was longer. Only its first 4 KiB are kept.)');
    report(options, { delivery_id: id, ...attempt }, lines.map(printable).join('\n'));
    if (error !== null) process.exitCode = 1;
    return;
  }
  const { status, reason, waiting_on } = await api.get('/v1/deliveries/{id}', { path: { id } });
  throw new OperatorError(`No attempt within a minute: ${id} is ${status} (${reason ?? waiting_on})`);
}
