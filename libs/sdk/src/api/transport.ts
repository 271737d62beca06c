import { setTimeout as delay } from 'node:timers/promises';
import { activeTraceparent } from '../sending/trace-context';
import { SurehookError } from './surehook-error';

export interface ClientOptions {
  /** Such as `https://webhooks.example.com`. */
  url: string;
  key: string;
  /** Further tries after no answer, a 429 or a 5xx. 4 by default. */
  retries?: number;
  /** For each try. 30,000 by default. A long poll gets a minute more. */
  timeoutMs?: number;
}

/** It may arrive twice, so a POST needs an id or an `Idempotency-Key`. */
export interface Call {
  method: string;
  path: string;
  query?: object;
  headers?: Record<string, string>;
  body?: string;
  /** The answer's media type, if it is not JSON. */
  answerType?: string;
  signal?: AbortSignal;
}

type Outcome = { text: string } | { error: SurehookError; mayRetry: boolean; waitMs?: number };

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 30_000;
/** The most that a query's `wait` can ask for. */
const LONGEST_POLL_MS = 60_000;

/** An array repeats its parameter. */
const parametersOf = ([name, value]: [string, unknown]): [string, string][] =>
  value === undefined ? [] : [value].flat().map((each) => [name, String(each)]);

export class Transport {
  // Private in the language's sense, so that logging a client does not print its key.
  readonly #options: Required<ClientOptions>;

  constructor({ url, key, retries = 4, timeoutMs = 30_000 }: ClientOptions) {
    if (!/^https?:\/\/[^@?#]+$/.test(url) || !URL.canParse(url)) {
      throw new TypeError("Surehook's URL must look like https://webhooks.example.com");
    }
    if (!/^[ -~]+$/.test(key ?? '')) throw new TypeError('The API key is missing, or is not one line of ASCII');
    this.#options = { url: url.replace(/\/+$/, ''), key, retries, timeoutMs };
  }

  /** The text of a 2xx answer. */
  async send(call: Call): Promise<string> {
    for (let retry = 0; ; retry++) {
      const outcome = await this.#try(call);
      if ('text' in outcome) return outcome.text;
      if (!outcome.mayRetry || retry >= this.#options.retries) throw outcome.error;
      const backoffMs = FIRST_WAIT_MS * 2 ** retry * (0.5 + Math.random());
      const waitMs = Math.min(Math.max(backoffMs, outcome.waitMs || 0), LONGEST_WAIT_MS);
      await delay(waitMs, undefined, { signal: call.signal });
    }
  }

  async #try({ method, path, query = {}, headers, body, answerType, signal }: Call): Promise<Outcome> {
    const { url, key } = this.#options;
    const timeoutMs = this.#options.timeoutMs + ((query as { wait?: string }).wait ? LONGEST_POLL_MS : 0);
    const traceparent = activeTraceparent();
    const search = new URLSearchParams(Object.entries(query).flatMap(parametersOf));
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(new Error(`no answer within ${timeoutMs} ms`)), timeoutMs);
    let response: Response, text: string;
    try {
      response = await fetch(`${url}${path}${search.size > 0 ? `?${search}` : ''}`, {
        method,
        body,
        headers: {
          authorization: `Bearer ${key}`,
          ...(body !== undefined && { 'content-type': 'application/json' }),
          ...(traceparent && { traceparent }),
          ...headers,
        },
        // Following one would turn a POST into a GET, and its 200 would pass for success.
        redirect: 'manual',
        signal: AbortSignal.any(signal ? [signal, deadline.signal] : [deadline.signal]),
      });
      text = await response.text();
    } catch (error) {
      signal?.throwIfAborted();
      const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      const detail = `Cannot reach Surehook at ${url}: ${cause.message || cause.code}`;
      return {
        error: new SurehookError(null, { code: 'unreachable', detail }, { cause }),
        mayRetry: true,
      };
    } finally {
      clearTimeout(timer);
    }
    const { status, ok } = response;
    const type = response.headers.get('content-type') ?? '';
    if (ok && (text === '' || type.startsWith(answerType ?? 'application/json'))) return { text };
    const problem = type.startsWith('application/problem+json')
      ? JSON.parse(text)
      : { code: 'unexpected_answer', detail: `${url} answered ${status}, and not in the form of Surehook's API` };
    return {
      error: new SurehookError(status, problem),
      mayRetry: status === 429 || status >= 500,
      waitMs: Number(response.headers.get('retry-after')) * 1000,
    };
  }
}
