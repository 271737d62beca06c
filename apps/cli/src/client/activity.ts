import type { components } from '#surehook/sdk';
import { withApi } from './connect';
import type { ApiOptions } from './options';
import { printable, report, Table, write } from './output';

type Entry = components['schemas']['ActivityEntry'];

export interface ActivityOptions extends ApiOptions {
  tenant?: string;
  endpoint?: string;
  actor?: string;
  action?: string;
  since?: string;
  until?: string;
  limit: number;
  csv?: boolean;
}

const MAX_PAGE = 1000;

function row({ at, actor, action, tenant_id, endpoint_id, target_id, changes }: Entry): (string | null)[] {
  return [at, actor, action, tenant_id, target_id ?? endpoint_id, Object.keys(changes).join(', ') || null];
}

export function activity(options: ActivityOptions): Promise<void> {
  const { tenant: tenant_id, endpoint: endpoint_id, actor, action, since, until, limit } = options;
  const filters = { tenant_id, endpoint_id, actor, action, since, until };
  return withApi(options, async (api) => {
    if (options.csv) {
      const csv = await api.exportActivity(filters);
      return write(process.stdout.isTTY ? csv.split('\r\n').map(printable).join('\n') : csv);
    }
    const found: Entry[] = [];
    let hasMore = false;
    for await (const entry of api.list('/v1/activity', {
      query: { ...filters, limit: Math.min(limit + 1, MAX_PAGE) },
    })) {
      hasMore = found.length === limit;
      if (hasMore) break;
      found.push(entry);
    }
    const table = new Table(['TIME', 'ACTOR', 'ACTION', 'TENANT', 'ON', 'CHANGED']);
    report(options, found, table.render(found.map(row)).trimEnd() || 'No activity.');
    if (hasMore) console.error('There are older entries: raise --limit, or give --csv for all.');
  });
}
