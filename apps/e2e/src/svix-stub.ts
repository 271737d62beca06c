import { startReceiver } from '#surehook/testing';
import { randomBytes } from 'node:crypto';

export const [SUCCESS, FAILED, SENDING] = [0, 2, 3];
export const LONG_AGO = '2024-01-01T00:00:00.000Z';
export const newKey = () => `whsec_${randomBytes(24).toString('base64')}`;

let made = 0;
const newId = (prefix) => `${prefix}_${String(++made).padStart(7, '0')}${randomBytes(10).toString('hex')}`;
const dated = { createdAt: LONG_AGO, updatedAt: LONG_AGO };

export const application = (fields = {}) => ({
  ...{ id: newId('app'), uid: null, name: 'Acme', metadata: {}, endpoints: [], messages: [], ...dated },
  ...fields,
});
export const endpoint = (url, fields = {}) => ({
  ...{ id: newId('ep'), url, description: '', disabled: false, metadata: {}, ...dated },
  ...{ key: newKey(), headers: {}, sensitive: [], ...fields },
});
/** `at` has its status at each endpoint that Svix has tried, and `payload` is text. */
export const message = (at, fields = {}) => ({
  ...{ id: newId('msg'), eventType: 'invoice.paid', timestamp: new Date().toISOString(), payload: '{}', at },
  ...fields,
});

const without = (item, ...names) => Object.fromEntries(Object.entries(item).filter(([name]) => !names.includes(name)));

/** The part of Svix's API that an import reads. `intercept` may answer a request in its place, as `[status, headers]`. */
export async function startSvixStub({ applications = [], types = [], pageSize = 2, intercept = undefined }) {
  const stub = { applications, types, intercept, token: 'testsk_stub', requests: [], url: '', close: undefined };
  const byId = new Map(applications.map((one) => [one.id, one]));

  function page(items, query, present, key = 'id') {
    const start = items.findIndex((item) => item[key] === query.get('iterator')) + 1;
    const data = items.slice(start, start + Math.min(pageSize, Number(query.get('limit'))));
    return { data: data.map(present), iterator: data.at(-1)?.[key] ?? null, done: start + data.length >= items.length };
  }

  function answer([kind, appId, part, id, detail], query) {
    if (kind === 'event-type') {
      const listed = stub.types.filter(({ archived }) => !archived || query.get('include_archived') === 'true');
      return page(
        listed,
        query,
        (type) => (query.get('with_content') === 'true' ? type : without(type, 'schemas')),
        'name',
      );
    }
    if (kind !== 'app') return undefined;
    if (!appId) return page(stub.applications, query, (one) => without(one, 'endpoints', 'messages'));
    const { endpoints, messages } = byId.get(appId);
    const recent = messages.filter(({ timestamp }) => timestamp > (query.get('after') ?? '')).reverse();
    const head = (one) => ({ ...without(one, 'at'), payload: {} });
    if (part === 'msg') {
      if (!id) return page(recent, query, head);
      const found = messages.find((one) => one.id === id);
      if (detail)
        return page(
          Object.keys(found.at).map((id) => ({ id })),
          query,
          (one) => one,
        );
      return `${JSON.stringify(without(found, 'at', 'payload')).slice(0, -1)},"payload":${found.payload}}`;
    }
    if (!id) return page(endpoints, query, (one) => without(one, 'key', 'headers', 'sensitive', 'transformation'));
    const { key, headers, sensitive, transformation } = endpoints.find((one) => one.id === id);
    if (detail !== 'msg')
      return {
        secret: { key },
        headers: { headers, sensitive },
        transformation:
          transformation ?? (endpoints.some((one) => one.transformation) ? { enabled: false } : undefined),
      }[detail];
    const tried = recent.filter(({ at }) => id in at && String(at[id]) === (query.get('status') ?? String(at[id])));
    return page(tried, query, (one) => ({ ...head(one), status: one.at[id] }));
  }

  const listener = await startReceiver();
  listener.server.removeAllListeners('request').on('request', async ({ method, url, headers }, response) => {
    const { pathname, searchParams } = new URL(url, listener.url);
    const request = { method, path: pathname, at: Date.now() };
    stub.requests.push(request);
    const isKnown = headers.authorization === `Bearer ${stub.token}`;
    const instead = isKnown ? await stub.intercept?.(request, stub.requests.length) : [401];
    if (instead) return response.writeHead(...instead).end('{"code":"refused"}');
    const body = answer(pathname.split('/').slice(3), searchParams);
    if (body === undefined) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  return Object.assign(stub, { url: listener.url, close: () => listener.close() });
}
