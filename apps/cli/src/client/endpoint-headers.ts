import type { Surehook } from '#surehook/sdk';
import type { ApiOptions } from './options';
import { report, Table } from './output';

export interface HeaderOptions extends ApiOptions {
  header?: Record<string, string>;
  remove?: string[];
  readable?: boolean;
}

/** Sets and removes single headers, and then lists them all. */
export async function headers(api: Surehook, id: string, options: HeaderOptions): Promise<void> {
  const { header = {}, remove = [], readable = false } = options;
  const changes = [
    ...remove.map((name) => [name, null]),
    ...Object.entries(header).map(([name, value]) => [name, { value, readable }]),
  ];
  const path = { id };
  if (changes.length > 0)
    await api.patch('/v1/endpoints/{id}/headers', { path, body: { headers: Object.fromEntries(changes) } });
  const answer = await api.get('/v1/endpoints/{id}/headers', { path });
  const rows = Object.entries(answer.headers).map(([name, value]) => [name, value ?? '(hidden)']);
  report(options, answer, new Table(['HEADER', 'VALUE']).render(rows).trimEnd() || 'No headers.');
}
