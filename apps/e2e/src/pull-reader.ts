import { eventually, uniqueName } from '#surehook/testing';

/** A new pull endpoint with a key. `read` goes on from where it last stopped, and gives the events' ids. */
export async function addReader(surehook, settings = {}) {
  const { api } = surehook;
  const endpoint = await api.createEndpoint({ tenant_id: uniqueName(), destination: 'pull', ...settings });
  const { id, tenant_id } = endpoint;
  const key = await api.ok('POST', '/v1/keys', { role: 'read', tenant_id, endpoint_id: id });
  const reader = {
    ...{ id, tenant_id, endpoint, key, path: `/v1/endpoints/${id}`, client: api.as(key.key) },
    cursor: undefined,
    publish: async (event = {}) => (await api.publish({ tenant_id, ...event })).id,
    ask: (query = {}) => reader.client.get('/v1/events', { ...(reader.cursor && { cursor: reader.cursor }), ...query }),
    async read(query = {}) {
      const { status, body } = await reader.ask({ endpoint_id: id, ...query });
      if (status !== 200) throw new Error(`${status} ${body?.code}`);
      reader.cursor = body.next_cursor;
      return body.data.map((event) => event.id);
    },
    health: async () => (await api.ok('GET', reader.path)).health,
    statuses: async () => (await api.list('/v1/deliveries', { endpoint_id: id })).map(({ status }) => status).reverse(),
  };
  return reader;
}

/** Resolves once this many requests wait in history. */
export function untilWaiting(surehook, count) {
  return eventually(async () => {
    const metrics = await (await fetch(`${surehook.service('history').url}/metrics`)).text();
    expect(/^surehook_waiting_readers (\d+)/m.exec(metrics)[1]).toBe(String(count));
  });
}
