import type { components } from '#surehook/sdk';
import { withApi } from './connect';
import type { ApiOptions } from './options';
import { printable, report, Table } from './output';

type Source = components['schemas']['Source'];

function row({ name, kind, state, lag, lag_unit, unmatched }: Source): (string | number | null)[] {
  return [name, kind, state, lag === null ? null : `${lag} ${lag_unit}`, unmatched.count];
}

function remarks({ name, error, unmatched: { last } }: Source): string[] {
  const faults = error?.split('\n') ?? [];
  // As JSON, so that a stray space or quote in the tenant shows.
  const unmatched = last && `no endpoint of ${JSON.stringify(last.tenant_id)} took ${last.id} (${last.type})`;
  return [...faults, ...(unmatched ? [unmatched] : [])].map((remark) => printable(`${name}: ${remark}`));
}

export function sources(options: ApiOptions): Promise<void> {
  return withApi(options, async (api) => {
    const found: Source[] = [];
    for await (const source of api.list('/v1/sources')) found.push(source);
    const table = new Table(['NAME', 'KIND', 'STATE', 'LAG', 'UNMATCHED IN 24 H']).render(found.map(row));
    report(options, found, [table, ...found.flatMap(remarks)].join('\n').trimEnd());
  });
}
