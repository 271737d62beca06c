import { type EventQuery, type ExactEvent, type Surehook, SurehookError } from '#surehook/sdk';
import { setTimeout as delay } from 'node:timers/promises';
import { describeRefusal } from './connect';
import type { FeedOptions } from './options';

const POLL_MS = 200;

/** With no start among the options, the feed starts `recent` events before its present end. */
export async function feedQuery(
  api: Surehook,
  options: FeedOptions & { until?: string },
  recent: number,
): Promise<EventQuery> {
  const { tenant: tenant_id, type, subject, channel, endpoint: endpoint_id, since, until, afterSequence } = options;
  // 0 stands for the oldest event kept; the API would refuse it once any had been purged.
  const query = {
    tenant_id,
    type,
    subject,
    channel,
    endpoint_id,
    since,
    until,
    tag: options.tag,
    after_sequence: afterSequence || undefined,
  };
  if (since !== undefined || afterSequence !== undefined) return query;
  let passed = 0;
  for await (const { sequence } of api.events({ ...query, order: 'desc', limit: Math.min(recent + 1, 1000) })) {
    if (passed++ === recent) return { ...query, after_sequence: sequence };
  }
  return query;
}

/** The feed's pages without end, through restarts of Surehook. */
export async function* follow(api: Surehook, query: EventQuery): AsyncGenerator<{ events: ExactEvent[] }> {
  let cursor: string | undefined;
  let isDown = false;
  let wait: string | undefined = '30s';
  for (;;) {
    try {
      for await (const page of api.eventPages({ ...query, cursor, wait })) {
        if (isDown) console.error('Surehook is back.');
        isDown = false;
        yield page;
        cursor = page.next_cursor;
      }
      if (wait) continue;
    } catch (error) {
      // Release 0.1.0 has no long poll, and a tenant may have only so many.
      if (wait && error instanceof SurehookError && (error.status === 400 || error.status === 429)) {
        wait = undefined;
        continue;
      }
      if (!(error instanceof SurehookError) || (error.status !== null && error.status < 500)) throw error;
      if (!isDown) console.error(`${describeRefusal(error)}. Waiting for it.`);
      isDown = true;
    }
    await delay(POLL_MS);
  }
}
