import type { Surehook } from '#surehook/sdk';
import type { ApiOptions } from './options';
import { report, Table } from './output';

export interface AttemptOptions extends ApiOptions {
  failed?: boolean;
  type?: string;
  since?: string;
  limit?: number;
}

export async function attempts(api: Surehook, id: string, options: AttemptOptions): Promise<void> {
  const { failed, type, since, limit } = options;
  const query = { status: failed ? ('failed' as const) : undefined, type, since, limit };
  const { data, has_more } = await api.get('/v1/endpoints/{id}/attempts', { path: { id }, query });
  if (has_more) console.error(`These are the latest ${data.length}; there are more.`);
  const table = new Table(['DELIVERY', 'EVENT', 'TYPE', 'ATTEMPT', 'STARTED', 'MS', 'ANSWER']);
  const rows = data.map(({ delivery_id, event_id, type, number, started_at, duration_ms, status_code, error }) => {
    return [delivery_id, event_id, type, number, started_at, duration_ms, status_code ?? error];
  });
  report(options, data, table.render(rows).trimEnd() || 'No attempts.');
}
