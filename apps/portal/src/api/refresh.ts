import { ApiError } from './client';

// Every query on the screen refreshes at the pace `LIVE_MS`, after each action, and when its tab is shown again.
// A query needs an option from here only to differ from that.

export const LIVE_MS = 3000;
/** While the reader waits for an outcome that is about to come. */
export const SOON_MS = 600;
/** For what each row of a table asks by itself, and for long lists of choices. */
export const RARELY_MS = 10_000;

/** For what cannot change, or says itself when it is to be read again. */
export const NO_REFRESH = { refetchInterval: false, refetchOnWindowFocus: false } as const;

/** Asking again would get the same answer. */
export function isRefusal(error: unknown): boolean {
  return error instanceof ApiError && error.status < 500 && ![408, 429].includes(error.status);
}

interface Refreshing<Data> {
  state: { data: Data | undefined; error: Error | null };
}

/** A query's `refetchInterval`. A pace of 0 stops it, as does a refusal. */
export function every<Data>(pace: number | ((data?: Data) => number)): (query: Refreshing<Data>) => number | false {
  return ({ state }) => !isRefusal(state.error) && (typeof pace === 'number' ? pace : pace(state.data));
}
