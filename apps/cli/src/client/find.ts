import { withApi } from './connect';
import type { ApiOptions } from './options';
import { report, Table, write } from './output';

export function find(search: string, options: ApiOptions & { tenant?: string; limit: number }): Promise<void> {
  return withApi(options, async (api) => {
    const query = { search, tenant_id: options.tenant, limit: options.limit };
    const { data, has_more } = await api.get('/v1/deliveries', { query });
    if (has_more) console.error(`These are the latest ${data.length}; there are more.`);
    if (options.json) return report(options, data);
    if (data.length === 0) return console.error('No deliveries.');
    const table = new Table(['DELIVERY', 'TENANT', 'EVENT', 'TYPE', 'ACCEPTED', 'STATUS', 'LAST ANSWER']);
    const rows = data.map(({ id, tenant_id, event_id, type, accepted_at, status, last_status_code, last_error }) => {
      return [id, tenant_id, event_id, type, accepted_at, status, last_status_code ?? last_error];
    });
    await write(table.render(rows));
  });
}
