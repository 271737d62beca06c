import { eventually, uniqueName } from '#surehook/testing';

/** A new tenant with one endpoint that points at `hook`. */
export async function subscribe({ api }, hook, fields = {}) {
  const tenant_id = fields.tenant_id ?? uniqueName();
  const endpoint = await api.createEndpoint({ tenant_id, url: hook.url, ...fields });
  const deliveryOf = async ({ id }) => (await api.list(`/v1/events/${id}/deliveries`, { tenant_id }))[0];
  const attemptsOf = async (event) => api.list(`/v1/deliveries/${(await deliveryOf(event)).id}/attempts`);

  return {
    tenant_id,
    endpoint,
    hook,
    path: `/v1/endpoints/${endpoint.id}`,
    publish: (event = {}) => api.publish({ tenant_id, ...event }),

    async publishMany(count, dataOf = (n): unknown => ({ n })) {
      const receipts = [];
      while (receipts.length < count) {
        const events = Array.from({ length: Math.min(1000, count - receipts.length) }, (_, n) => ({
          tenant_id,
          type: 'invoice.paid',
          data: dataOf(receipts.length + n),
        }));
        receipts.push(...(await api.ok('POST', '/v1/events/batch', { events })).data);
      }
      return receipts;
    },

    /** Waits until the event's delivery matches, and gives it with its attempts. */
    async delivery(event, expected) {
      const delivery = await eventually(async () => {
        const found = await deliveryOf(event);
        expect(found).toMatchObject(expected);
        return found;
      });
      return { ...delivery, attempts: await attemptsOf(event) };
    },

    backlogIs: (backlog, timeoutMs = undefined) =>
      eventually(async () => {
        expect((await api.ok('GET', `/v1/endpoints/${endpoint.id}`)).health.backlog).toBe(backlog);
      }, timeoutMs),
  };
}

export const idsOf = (requests) => new Set(requests.map(({ headers }) => headers['webhook-id']));
