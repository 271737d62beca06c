import { setTimeout as delay } from 'node:timers/promises';

export const DEFAULT_TIMEOUT_MS = 60_000;

/**
 * For state that gives no signal: repeats `check` until it neither throws nor returns false, and gives its result.
 * On a timeout the last failure is thrown, so that the test shows what was still wrong.
 */
export async function eventually<T>(check: () => T | Promise<T>, timeoutMs = DEFAULT_TIMEOUT_MS): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  for (let pauseMs = 20; ; pauseMs = Math.min(pauseMs * 1.5, 250)) {
    try {
      const result = await check();
      if (result === false) throw new Error(`Still false after ${timeoutMs} ms: ${check}`);
      return result;
    } catch (error) {
      if (Date.now() >= deadline) throw error;
    }
    await delay(pauseMs);
  }
}
