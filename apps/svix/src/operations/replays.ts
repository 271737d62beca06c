import type { components, Input } from '#surehook/sdk';
import { z } from 'zod';
import { notImplemented, refused, unprocessable } from '../errors';
import { Name, namesUpTo, Time } from '../fields';
import type { Call, Route } from '../route';
import { SLACK_MS } from './endpoint-parts';
import { findEndpoint } from './endpoints';
import { findMessageOf } from './messages';
import { Status } from './statuses';

type Replay = components['schemas']['Replay'];
type NewReplay = Omit<Input<'post', '/v1/replays'>['body'], 'endpoint_id'>;

const RECOVER_MS = 14 * 86_400_000;

const Period = z.object({ since: Time, until: Time.nullish().transform((time) => time ?? undefined) });
const BulkReplayIn = Period.extend({
  status: Status.nullish(),
  channel: Name.nullish(),
  eventTypes: namesUpTo(100).nullish(),
  tag: z.string().nullish(),
  statusCodeClass: z.int().nullish(),
});

const BY_STATUS: Partial<Record<Status, Replay['include']>> = { success: 'succeeded', fail: 'dead' };
const TASKS: Partial<Record<Replay['include'], string>> = { failed: 'endpoint.recover', missing: 'endpoint.replay' };
const TASK_STATUSES = { running: 'running', done: 'finished', cancelled: 'failed' };

function presentTask({ id, include, status, created_at, finished_at }: Replay): object {
  return {
    id,
    task: TASKS[include] ?? 'endpoint.bulk-replay',
    status: TASK_STATUSES[status],
    updatedAt: finished_at ?? created_at,
  };
}

/** Starts each in turn, and answers with the last, since an endpoint's replays are fed in that order. */
async function start(call: Call, ...wanted: NewReplay[]): Promise<object> {
  const { id: endpoint_id } = await findEndpoint(call);
  let replay: Replay | undefined;
  for (const [index, one] of wanted.entries()) {
    const onceKey = call.onceKey && `${call.onceKey} ${index}`;
    replay = await call.api.call('post', '/v1/replays', { body: { ...one, endpoint_id }, onceKey });
  }
  return presentTask(replay!);
}

function recover(call: Call): Promise<object> {
  const { since, until } = call.body(Period);
  if ((until ? Date.parse(until) : Date.now()) - Date.parse(since) > RECOVER_MS + SLACK_MS) {
    throw unprocessable(['body', 'since'], 'must be at most 14 days before until');
  }
  return start(call, { include: 'failed', since, until });
}

function bulkReplay(call: Call): Promise<object> {
  const { since, until, status, channel, eventTypes, tag, statusCodeClass } = call.body(BulkReplayIn);
  if (tag != null || statusCodeClass != null) throw notImplemented('a bulk replay by tag or statusCodeClass');
  const include = status ? BY_STATUS[status] : 'owed';
  if (!include) throw notImplemented(`a bulk replay by the status ${status}`);
  const types = eventTypes ?? [undefined];
  return start(call, ...types.map((type) => ({ include, type, channel: channel ?? undefined, since, until })));
}

async function resend(call: Call): Promise<object> {
  const { api, onceKey } = call;
  const { id: endpoint_id, tenant_id, created_at } = await findEndpoint(call);
  const { id: event_id, erased, details } = await findMessageOf(call, tenant_id, call.names.message);
  if (erased) throw refused(400, 'missing_payload', "The message's payload has been expunged");
  const [delivery] = (await api.call('get', '/v1/deliveries', { query: { endpoint_id, event_id } })).data;
  // A message from before the endpoint is owed once it has been resent, but a repeat must go the way of the first try.
  if (delivery && delivery.accepted_at >= created_at) {
    await api.call('post', '/v1/deliveries/{id}/replay', { path: { id: delivery.id }, onceKey });
    return {};
  }
  const moment = { since: details.accepted_at, until: new Date(Date.parse(details.accepted_at) + 1).toISOString() };
  const { total } = await api.call('post', '/v1/replays', {
    body: { endpoint_id, include: 'all', event_id, ...moment },
    onceKey,
  });
  if (total === 0) throw refused(409, 'conflict', 'The endpoint does not subscribe to this message');
  return {};
}

const AT = '/app/:app/endpoint/:endpoint';

export const REPLAYS: Route[] = [
  { method: 'POST', path: '/app/:app/msg/:message/endpoint/:endpoint/resend', status: 202, answer: resend },
  { method: 'POST', path: `${AT}/recover`, status: 202, answer: recover },
  {
    method: 'POST',
    path: `${AT}/replay-missing`,
    status: 202,
    answer: (call) => start(call, { include: 'missing', ...call.body(Period) }),
  },
  { method: 'POST', path: `${AT}/bulk-replay`, status: 202, answer: bulkReplay },
  {
    method: 'GET',
    path: '/background-task/:task',
    async answer({ api, names }: Call): Promise<object> {
      const replay = await api.call('get', '/v1/replays/{id}', { path: { id: names.task } });
      return {
        ...presentTask(replay),
        data: { total: replay.total, succeeded: replay.succeeded, failed: replay.failed },
      };
    },
  },
];
