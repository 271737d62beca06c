import { setTimeout } from 'node:timers/promises';
import { log } from './log';
import { Setback } from './setbacks';

/** Waits, but no longer than until `signal` aborts. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  await setTimeout(ms, undefined, { signal }).catch(() => undefined);
}

/** Repeats `work` until it succeeds, and shows in `/readyz` meanwhile. Rejects only once `signal` has aborted. */
export async function retrying<T>(what: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  const setback = new Setback(what);
  try {
    for (let delayMs = 100; ; delayMs = Math.min(delayMs * 2, 3000)) {
      try {
        return await work();
      } catch (err) {
        if (signal?.aborted) throw err;
        setback.failed(err);
        log.warn({ err }, `could not ${what}; trying again`);
        await pause(delayMs, signal);
      }
    }
  } finally {
    setback.over();
  }
}
