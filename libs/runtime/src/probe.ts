import type { HealthCheck } from './health';
import { publicCause } from './setbacks';

/** How long a server may take over a simple question before it counts as hanging. */
export const PROBE_TIMEOUT_MS = 3000;

/** Rejects if `answer` takes too long. The question itself goes on. */
export function answeredWithin<T>(timeoutMs: number, server: string, answer: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const silence = Object.assign(new Error(`${server} does not answer within ${timeoutMs / 1000} s`), {
      code: 'ETIMEDOUT',
    });
    const timer = setTimeout(reject, timeoutMs, silence);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** A check that asks a server. While a question is open no other is asked, and one that is overdue fails at once. */
export function probe(server: string, ask: () => Promise<unknown>): HealthCheck {
  let verdict: Promise<string | undefined> | undefined;
  return () => {
    if (verdict) return verdict;
    const answer = ask().finally(() => (verdict = undefined));
    return (verdict = answeredWithin(PROBE_TIMEOUT_MS, server, answer).then(() => undefined, publicCause));
  };
}
