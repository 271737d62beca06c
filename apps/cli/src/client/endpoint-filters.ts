import { jsonItems, jsonMembers, JsonText } from '#surehook/domain';
import { OperatorError } from '#surehook/runtime';
import { type components, type RawJson, rawJson, type Surehook } from '#surehook/sdk';
import type { ApiOptions } from './options';
import { printable, report } from './output';
import { parseJson } from './read-input';

type Endpoint = components['schemas']['Endpoint'];

export interface FilterOptions extends ApiOptions {
  channels?: string[];
  filter?: string;
  event?: string;
  type?: string;
  data?: string;
  /** False removes it. */
  transformation?: string | false;
}

export function typedJson(text: string | undefined, flag: string): RawJson | undefined {
  if (text === undefined) return undefined;
  parseJson(text, flag);
  return rawJson(text);
}

/** An empty `--channels` or `--filter` removes it. */
export function routingOf({ channels, filter }: FilterOptions): { channels?: string[]; filter?: RawJson } {
  return { channels: channels?.filter(Boolean), filter: typedJson(filter === '' ? 'null' : filter, '--filter') };
}

/** Reads an answer so that its filter and its metadata are printed with every digit. */
export function readEndpoint(text: string): Endpoint {
  const endpoint: Endpoint = JSON.parse(text);
  for (const field of ['filter', 'metadata'] as const) {
    if (endpoint[field]) endpoint[field] = new JsonText(jsonMembers(text).get(field)!.text);
  }
  return endpoint;
}

export async function listEndpoints(api: Surehook, query: object): Promise<Endpoint[]> {
  const endpoints: Endpoint[] = [];
  for (let cursor: string | undefined; ;) {
    const text = await api.text('get', '/v1/endpoints', { query: { ...query, cursor } });
    endpoints.push(...jsonItems(jsonMembers(text).get('data')!.text).map((item) => readEndpoint(item.text)));
    cursor = JSON.parse(text).next_cursor;
    if (!cursor) return endpoints;
  }
}

export async function preview(api: Surehook, id: string, options: FilterOptions): Promise<void> {
  const { event: event_id, type, data } = options;
  if ((event_id ?? type) === undefined) throw new OperatorError('Give --event, or --type and --data');
  const body = {
    event_id,
    type,
    data: typedJson(data, '--data'),
    ...routingOf(options),
    transformation: options.transformation || undefined,
  };
  const answer = await api.post('/v1/endpoints/{id}/preview', { path: { id }, body });
  const verdict = answer.matches ? 'It matches.' : 'It does not match.';
  report(options, answer, `${verdict}\n${(answer.error ?? answer.body ?? '').split('\n').map(printable).join('\n')}`);
}
