import type { paths } from '#surehook/sdk';
import createClient from 'openapi-fetch';
import { apiUrl } from '../settings';
import { token } from './token';
import type { Problem } from './types';

export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly problem?: Problem,
  ) {
    super(problem?.detail ?? `The server answered ${status}.`);
  }
}

export const api = createClient<paths>({ baseUrl: apiUrl });

api.use({
  onRequest: ({ request }) => request.headers.set('authorization', `Bearer ${token.get()}`),
  async onResponse({ response }) {
    if (response.ok) return;
    // A gateway's own errors are not JSON.
    throw new ApiError(response.status, await response.json().catch(() => undefined));
  },
  onError: () => new Error('The server cannot be reached. Check your connection.'),
});

/** The body of a call's answer. Any answer but a 2xx has thrown by then. */
export async function answer<Body>(call: Promise<{ data?: Body }>): Promise<Body> {
  return (await call).data!;
}

export function byId(id: string): { params: { path: { id: string } } } {
  return { params: { path: { id } } };
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

/** What the API said was wrong with a field, or with anything inside it. */
export function fieldError(error: unknown, field: string): string | undefined {
  if (!(error instanceof ApiError)) return undefined;
  return error.problem?.errors?.find(({ path }) => path.split(/[.[]/)[0] === field)?.message;
}
