import { setTimeout as delay } from 'node:timers/promises';
import type { PooledClient } from '../sql';
import type { Inbox } from './inbox';
import { type EventHandler, logError, processNext, type ProcessOptions } from './process-next';

export interface WorkerOptions extends ProcessOptions {
  /** Events handled at once, each on a connection of the pool. 1 by default. */
  concurrency?: number;
  /** The wait when nothing is due. 250 by default. */
  pollMs?: number;
}

export interface InboxWorker {
  /** Resolves when the events in hand are finished. */
  stop(): Promise<void>;
}

/** Processes the inbox until it is stopped. Any number of workers may share an inbox. */
export function startWorker<Client extends PooledClient>(
  inbox: Inbox<Client>,
  handle: EventHandler<Client>,
  options: WorkerOptions = {},
): InboxWorker {
  const { concurrency = 1, pollMs = 250, onError = logError } = options;
  if (!(concurrency >= 1)) throw new RangeError('concurrency must be at least 1');
  const loops = Array.from({ length: concurrency }, () => {
    const stopping = new AbortController();
    return { stopping, ended: loop(stopping.signal) };
  });

  async function loop(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const worked = await processNext(inbox, handle, options).catch((error: unknown) => onError(error));
      if (!worked) await delay(pollMs, undefined, { signal }).catch(() => undefined);
    }
  }

  return {
    async stop() {
      for (const { stopping } of loops) stopping.abort();
      await Promise.all(loops.map(({ ended }) => ended));
    },
  };
}
