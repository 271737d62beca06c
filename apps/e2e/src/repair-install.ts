import { Kafka } from '#surehook/topics';
import { Settings } from '#surehook/runtime';
import { eventually, startReceiver, startSurehook, uniqueName } from '#surehook/testing';

export let surehook, api, receiver, kafka;

/** For the tests of one file: an install whose services can be stopped one by one, with repair a day away. */
export function useRepairInstall() {
  beforeAll(async () => {
    const services = ['control ingest recovery', 'relay', 'delivery scheduler', 'history'];
    const env = { SUREHOOK_RETRY_SCHEDULE: '10s,1h', SUREHOOK_REPAIR_INTERVAL: '1d' };
    [surehook, receiver] = await Promise.all([startSurehook({ services, env }), startReceiver()]);
    api = surehook.api;
    kafka = new Kafka(new Settings(surehook.env));
  });
  afterAll(() => Promise.all([surehook.stop(), receiver.close(), kafka.close()]));
}

export const idsOf = (requests) => requests.map(({ headers }) => headers['webhook-id']).sort();
export const audit = async (...flags) => {
  const { code, stdout } = await surehook.cli('audit', '--json', ...flags);
  return { code, ...JSON.parse(stdout) };
};
export const lag = (group, topic) => kafka.groupLag(kafka.group(group), topic);
export const caughtUp = (group, topic) => eventually(async () => (await lag(group, topic)) === 0);
export const allSettled = () =>
  eventually(async () => expect((await api.get('/v1/audit')).body).toMatchObject({ pending: 0, missing: 0 }));

export async function customer({ before = 0 } = {}) {
  const [tenant_id, hook] = [uniqueName(), receiver.at()];
  const publish = async (count) => {
    const events = Array(count).fill({ tenant_id, type: 'invoice.paid', data: {} });
    return (await api.ok('POST', '/v1/events/batch', { events })).data.map(({ id }) => id);
  };
  const earlier = before ? await publish(before) : [];
  const { id } = await api.createEndpoint({ tenant_id, url: hook.url });
  const deliveries = (query) => api.list('/v1/deliveries', { endpoint_id: id, ...query });
  const backlog = (count) =>
    eventually(async () => (await api.get(`/v1/endpoints/${id}`)).body.health.backlog === count);
  return {
    id,
    hook,
    earlier,
    publish,
    deliveries,
    backlog,
    post: (verb) => api.ok('POST', `/v1/endpoints/${id}/${verb}`),
  };
}

export async function without(service, work) {
  await surehook.service(service).terminate();
  try {
    return await work();
  } finally {
    await surehook.service(service).start();
  }
}
