import { OperatorError } from '#surehook/runtime';
import type { Surehook } from '#surehook/sdk';
import { setTimeout as delay } from 'node:timers/promises';
import { withApi } from './connect';
import type { ApiOptions } from './options';
import { count, report } from './output';

export interface EraseOptions extends ApiOptions {
  tenant?: string;
  subject?: string;
  tag?: string;
  event?: string[];
  dryRun?: boolean;
  watch?: string;
  wait: boolean;
}

export function erase(options: EraseOptions): Promise<void> {
  const { tenant, subject, tag, event: event_ids, dryRun, watch } = options;
  if ([subject, tag, event_ids, watch].filter((given) => given !== undefined).length !== 1) {
    throw new OperatorError('Give one of --subject, --tag, --event and --watch. See `surehook erase --help`');
  }
  if (watch !== undefined) return withApi(options, (api) => watchErasure(api, watch, options));
  if (tenant === undefined) throw new OperatorError('Name the tenant with --tenant');
  return withApi(options, async (api) => {
    const body = { tenant_id: tenant, subject, tag, event_ids, dry_run: dryRun };
    const started = await api.post('/v1/erasures', { body });
    if (dryRun) return report(options, started, `Would erase ${count(started.events, 'event')}.`);
    if (!options.wait) return report(options, started, `Erasure ${started.id} has started.`);
    console.error(`Erasure ${started.id} has started. It goes on if you press Ctrl-C.`);
    return watchErasure(api, started.id!, options);
  });
}

async function watchErasure(api: Surehook, id: string, options: ApiOptions): Promise<void> {
  for (; ; await delay(300)) {
    const receipt = await api.get('/v1/erasures/{id}', { path: { id } });
    if (receipt.status === 'done') return report(options, receipt);
  }
}
