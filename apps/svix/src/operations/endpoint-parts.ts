import { endpointChangeFrom, headerFrom, secretFrom } from '#surehook/svix';
import { z } from 'zod';
import { notImplemented, refused } from '../errors';
import { Time } from '../fields';
import type { Call, Route } from '../route';
import { findEndpoint, Secret } from './endpoints';

const AT = '/app/:app/endpoint/:endpoint';
const DAY_MS = 86_400_000;
const STATS_MS = 28 * DAY_MS;
/** For a caller that reckons the start of its range a moment before the request arrives. */
export const SLACK_MS = 300_000;

const Rotation = z.object({ key: Secret.nullish(), gracePeriodSeconds: z.int().min(0).max(604_800).nullish() });
const Headers = z.object({ headers: z.record(z.string(), z.string()) });
const HeadersPatch = z.object({
  headers: z.record(z.string(), z.string().nullable()),
  deleteHeaders: z.array(z.string()).nullish(),
});
const TransformationPatch = z.object({
  code: z.string().nullish(),
  enabled: z.boolean().optional(),
  variables: z.record(z.string(), z.unknown()).nullish(),
});
const Range = z.object({ since: Time.optional(), until: Time.optional() });

const pathOf = async (call: Call): Promise<{ id: string }> => ({ id: (await findEndpoint(call)).id });

async function stats(call: Call): Promise<object> {
  const range = call.query(Range);
  const until = range.until ? Date.parse(range.until) : Date.now();
  const since = range.since ? Date.parse(range.since) : until - STATS_MS;
  if (until - since > STATS_MS + SLACK_MS)
    throw refused(400, 'invalid_range', 'since must be at most 28 days before until');
  const path = await pathOf(call);
  const query = {
    since: new Date(since).toISOString(),
    until: new Date(until).toISOString(),
    // The finest that Surehook's limit on the number of periods allows.
    interval: until - since <= 3 * DAY_MS ? ('5m' as const) : ('1h' as const),
  };
  const total =
    since < until ? (await call.api.call('get', '/v1/endpoints/{id}/stats', { path, query })).total : undefined;
  return { success: total?.succeeded ?? 0, fail: total?.failed ?? 0, pending: 0, sending: 0, canceled: 0 };
}

/** Svix keeps code that is not enabled, which Surehook calls a draft. */
async function setTransformation(call: Call): Promise<void> {
  const { id, transformation, transformation_draft } = await findEndpoint(call);
  const {
    code = transformation ?? transformation_draft,
    enabled = transformation !== null,
    variables,
  } = call.body(TransformationPatch);
  if (Object.keys(variables ?? {}).length > 0) throw notImplemented("a transformation's variables");
  const body = { transformation: (enabled && code) || null, transformation_draft: (!enabled && code) || null };
  await call.api.call('patch', '/v1/endpoints/{id}', { path: { id }, body });
}

export const ENDPOINT_PARTS: Route[] = [
  {
    method: 'GET',
    path: `${AT}/secret`,
    async answer(call: Call): Promise<object> {
      const { standard_secret } = await call.api.call('get', '/v1/endpoints/{id}/secret', { path: await pathOf(call) });
      return { key: standard_secret };
    },
  },
  {
    method: 'POST',
    path: `${AT}/secret/rotate`,
    async answer(call: Call): Promise<void> {
      const { key, gracePeriodSeconds } = call.body(Rotation);
      const body = { secret: key ? secretFrom(key) : undefined, overlap: `${gracePeriodSeconds ?? DAY_MS / 1000}s` };
      await call.api.call('post', '/v1/endpoints/{id}/rotate-secret', {
        path: await pathOf(call),
        body,
        onceKey: call.onceKey,
      });
    },
  },
  {
    method: 'GET',
    path: `${AT}/headers`,
    async answer(call: Call): Promise<object> {
      const { headers } = await call.api.call('get', '/v1/endpoints/{id}/headers', { path: await pathOf(call) });
      const shown = Object.entries(headers).filter(([, value]) => value !== null);
      return {
        headers: Object.fromEntries(shown),
        sensitive: Object.keys(headers).filter((name) => headers[name] === null),
      };
    },
  },
  {
    method: 'PUT',
    path: `${AT}/headers`,
    async answer(call: Call): Promise<void> {
      await call.api.call('patch', '/v1/endpoints/{id}', {
        path: await pathOf(call),
        body: endpointChangeFrom(call.body(Headers)),
      });
    },
  },
  {
    method: 'PATCH',
    path: `${AT}/headers`,
    async answer(call: Call): Promise<void> {
      const { headers, deleteHeaders } = call.body(HeadersPatch);
      const changes = [
        ...(deleteHeaders ?? []).map((name) => [name, null]),
        ...Object.entries(headers).map(([name, value]) => [name, value === null ? null : headerFrom(name, value)]),
      ];
      await call.api.call('patch', '/v1/endpoints/{id}/headers', {
        path: await pathOf(call),
        body: { headers: Object.fromEntries(changes) },
      });
    },
  },
  { method: 'GET', path: `${AT}/stats`, answer: stats },
  {
    method: 'GET',
    path: `${AT}/transformation`,
    async answer(call: Call): Promise<object> {
      const { transformation, transformation_draft } = await findEndpoint(call);
      return { code: transformation ?? transformation_draft, enabled: transformation !== null };
    },
  },
  { method: 'PATCH', path: `${AT}/transformation`, answer: setTransformation },
];
