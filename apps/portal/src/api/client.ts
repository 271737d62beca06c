import type { paths } from '#surehook/sdk';
import createClient from 'openapi-fetch';
import { apiUrl } from '../settings';
import { idempotency } from './idempotency';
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
// Answers pass through these in reverse, so this one sees a refusal before it is thrown.
api.use(idempotency);

/** The body of a call's answer. Any answer but a 2xx has thrown by then. */
export async function answer<Body>(call: Promise<{ data?: Body }>): Promise<Body> {
  return (await call).data!;
}

export function byId(id: string): { params: { path: { id: string } } } {
  // The browser would take it for a step along the path, and ask another route.
  if (id === '.' || id === '..') throw new Error(`The id "${id}" cannot be part of a URL.`);
  return { params: { path: { id } } };
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

export function fieldErrors(error: unknown): NonNullable<Problem['errors']> {
  return (error instanceof ApiError && error.problem?.errors) || [];
}

/** What the API said was wrong with a field, or with anything inside it. */
export function fieldError(error: unknown, field: string): string | undefined {
  const fault = fieldErrors(error).find(({ path }) => `${path}.`.startsWith(`${field}.`));
  if (!fault) return undefined;
  const { path, message } = fault;
  const part = path.slice(field.length + 1);
  if (!part) return message.charAt(0).toUpperCase() + message.slice(1);
  return `${/^\d+$/.test(part) ? `Entry ${Number(part) + 1}` : part} ${message}`;
}

/** For text that cannot even be put into a request. It is shown at its field, as the API's own refusals are. */
export function refuseField(path: string, message: string): never {
  const problem = { title: 'Bad Request', status: 400, code: 'invalid_request', detail: `${path}: ${message}` };
  throw new ApiError(400, { ...problem, errors: [{ path, message }] });
}
