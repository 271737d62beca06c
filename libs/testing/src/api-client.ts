import { request } from 'undici';
import { holdToDocument } from './hold-to-document';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests assert on the shape themselves
export type Json = any;

export interface ApiResponse {
  status: number;
  headers: Record<string, string>;
  text: string;
  /** The parsed body, if it is JSON. */
  body: Json;
}

type Headers = Record<string, string>;

/** Speaks the HTTP API with one key. A string or Buffer body is sent as it is; anything else as JSON. */
export class ApiClient {
  /** Whether an answer that the OpenAPI document does not describe throws. Turn it off to call a past release. */
  isStrict = true;

  constructor(
    readonly url: string,
    readonly key?: string,
  ) {}

  /** The same API under another key, or none. */
  as(key: string | undefined): ApiClient {
    return Object.assign(new ApiClient(this.url, key), { isStrict: this.isStrict });
  }

  async request(method: string, path: string, body?: unknown, headers?: Headers): Promise<ApiResponse> {
    const response = await request(this.url + path, {
      method,
      body: typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body),
      headers: {
        ...(this.key && { authorization: `Bearer ${this.key}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    const text = await response.body.text();
    const isJson = text !== '' && response.headers['content-type']?.includes('json');
    const status = response.statusCode;
    const answer = { status, headers: response.headers as Headers, text, body: isJson ? JSON.parse(text) : undefined };
    const isCloudEventsBatch = /cloudevents-batch/i.test(headers?.['content-type'] ?? '');
    if (this.isStrict) holdToDocument(method, isCloudEventsBatch ? '/v1/events/batch' : path, answer);
    return answer;
  }

  get(path: string, query?: Record<string, string>): Promise<ApiResponse> {
    return this.request('GET', query ? `${path}?${new URLSearchParams(query)}` : path);
  }

  post(path: string, body?: unknown, headers?: Headers): Promise<ApiResponse> {
    return this.request('POST', path, body, headers);
  }

  put(path: string, body?: unknown): Promise<ApiResponse> {
    return this.request('PUT', path, body);
  }

  patch(path: string, body?: unknown): Promise<ApiResponse> {
    return this.request('PATCH', path, body);
  }

  delete(path: string): Promise<ApiResponse> {
    return this.request('DELETE', path);
  }

  /** The body of a 2xx answer; any other throws. */
  async ok(method: string, path: string, body?: unknown): Promise<Json> {
    const response = await this.request(method, path, body);
    if (response.status >= 300) throw new Error(`${method} ${path} gave ${response.status}: ${response.text}`);
    return response.body;
  }

  createEndpoint(endpoint: { tenant_id?: string; url?: string; [field: string]: unknown }): Promise<Json> {
    return this.ok('POST', '/v1/endpoints', endpoint);
  }

  publish(event: { tenant_id: string; [field: string]: unknown }): Promise<Json> {
    return this.ok('POST', '/v1/events', { type: 'invoice.paid', data: { amount: 1200 }, ...event });
  }

  /** Every item of a list, page by page. */
  async list(path: string, query: Record<string, string> = {}): Promise<Json[]> {
    const items: Json[] = [];
    for (const params = new URLSearchParams(query); ;) {
      const page = await this.ok('GET', `${path}?${params}`);
      items.push(...page.data);
      if (!page.has_more) return items;
      params.set('cursor', page.next_cursor);
    }
  }
}
