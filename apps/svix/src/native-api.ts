import { NotFound, Unavailable } from '#surehook/domain';
import type { Answer, Input, Method, Path } from '#surehook/sdk';
import { Problem } from './errors';

export interface NativeRequest {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  url: string;
  headers: Record<string, string>;
  body?: string;
}

/** Carries a request to Surehook's own API, in this process or through the gateway. */
export type Send = (request: NativeRequest) => Promise<{ status: number; text: string; retryAfter?: string }>;

interface Parts {
  path?: Record<string, string>;
  query?: object;
  body?: unknown;
  onceKey?: string;
}
type Given<M extends Method, P extends Path<M>> = Omit<Input<M, P>, 'headers' | 'signal'> & { onceKey?: string };

/** Surehook's own API, as one caller. A refusal is thrown as a `Problem`; nothing is tried again, since Svix's SDKs do that. */
export class NativeApi {
  constructor(private readonly send: Send) {}

  async call<M extends Method, P extends Path<M>>(method: M, path: P, given: Given<M, P>): Promise<Answer<M, P>> {
    const text = await this.text(method, path, given);
    return text === '' ? (undefined as Answer<M, P>) : JSON.parse(text);
  }

  /** For answers that hold a payload, whose numbers and key order parsing would change. */
  async text<M extends Method, P extends Path<M>>(method: M, path: P, given: Given<M, P>): Promise<string> {
    const { path: values, query = {}, body, onceKey } = given as Parts;
    const pairs = Object.entries(query).flatMap(([name, value]) =>
      [value ?? []].flat().map((one): [string, string] => [name, String(one)]),
    );
    const { status, text, retryAfter } = await this.send({
      method: method.toUpperCase() as NativeRequest['method'],
      url: `${path.replace(/\{(\w+)\}/g, (_, name) => segmentOf(values![name]!))}?${new URLSearchParams(pairs)}`,
      headers: { 'content-type': 'application/json', ...(onceKey && { 'idempotency-key': onceKey }) },
      body: JSON.stringify(body),
    });
    if (status < 300) return text;
    if (!text.startsWith('{')) throw new Unavailable('unavailable', `Surehook's API answered ${status}; try again`);
    throw new Problem(JSON.parse(text), retryAfter);
  }

  /** Every item of a list that is known to be short. */
  async all<Item>(
    read: (query: { limit: number; cursor?: string }) => Promise<{ data: Item[]; next_cursor: string | null }>,
  ): Promise<Item[]> {
    const items: Item[] = [];
    for (let cursor: string | undefined; ;) {
      const { data, next_cursor } = await read({ limit: 1000, cursor });
      items.push(...data);
      if (next_cursor === null) return items;
      cursor = next_cursor;
    }
  }
}

function segmentOf(name: string): string {
  // In a URL these would be steps along the path, and lead to another route.
  if (/^\.{0,2}$/.test(name)) throw new NotFound('id');
  return encodeURIComponent(name);
}
