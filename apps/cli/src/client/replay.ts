import { OperatorError } from '#surehook/runtime';
import type { components, Surehook } from '#surehook/sdk';
import { setTimeout as delay } from 'node:timers/promises';
import { awaitDelivery, lastAttempt } from './await-delivery';
import { withApi } from './connect';
import type { ApiOptions } from './options';
import { count, Progress, report } from './output';

export interface ReplayOptions extends ApiOptions {
  endpoint?: string;
  include?: components['schemas']['Replay']['include'];
  since?: string;
  until?: string;
  type?: string;
  channel?: string;
  event?: string;
  dryRun?: boolean;
  watch?: string;
  cancel?: string;
  wait: boolean;
}

export function replay(delivery: string | undefined, options: ReplayOptions): Promise<void> {
  const { endpoint, watch, cancel, include, since, until, type, channel, event, dryRun } = options;
  if ([delivery, endpoint, watch, cancel].filter((given) => given !== undefined).length !== 1) {
    throw new OperatorError(
      "Give one of a delivery's id, --endpoint, --watch and --cancel. See `surehook replay --help`",
    );
  }
  if (endpoint === undefined && (include ?? since ?? until ?? type ?? channel ?? event ?? dryRun) !== undefined) {
    throw new OperatorError('--include, --since, --until, --type, --channel, --event and --dry-run go with --endpoint');
  }
  return withApi(options, async (api) => {
    if (delivery !== undefined) return replayOne(api, delivery, options);
    if (watch !== undefined) return watchReplay(api, watch, options);
    if (cancel !== undefined) return report(options, await api.delete('/v1/replays/{id}', { path: { id: cancel } }));
    const body = {
      endpoint_id: endpoint!,
      include: include ?? 'dead',
      since,
      until,
      type,
      channel,
      event_id: event,
      dry_run: dryRun,
    };
    const started = await api.post('/v1/replays', { body });
    const deliveries = `${started.counting ? 'at least ' : ''}${count(started.total, 'delivery', 'deliveries')}`;
    if (dryRun) return report(options, started, `Would replay ${deliveries}.`);
    if (!options.wait) return report(options, started, `Replay ${started.id} of ${deliveries} has started.`);
    console.error(`Replay ${started.id} of ${deliveries} has started. It goes on if you press Ctrl-C.`);
    return watchReplay(api, started.id!, options);
  });
}

async function replayOne(api: Surehook, id: string, options: ReplayOptions): Promise<void> {
  const before = await lastAttempt(api, id);
  const delivery = await api.post('/v1/deliveries/{id}/replay', { path: { id } });
  if (options.wait) await awaitDelivery(api, id, before?.run ?? 0, options);
  else report(options, delivery, `${id} will be sent again.`);
}

async function watchReplay(api: Surehook, id: string, options: ApiOptions): Promise<void> {
  const progress = new Progress('finished');
  for (; ; await delay(300)) {
    const state = await api.get('/v1/replays/{id}', { path: { id } });
    const { status, total, succeeded, failed } = state;
    progress.show(succeeded + failed, total);
    if (status === 'running') continue;
    progress.end();
    if (status !== 'done' || failed > 0) process.exitCode = 1;
    return report(options, state, `Replay ${status}: ${succeeded} of ${total} succeeded, ${failed} failed.`);
  }
}
