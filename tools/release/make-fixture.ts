import { KafkaClient } from '#surehook/kafka';
import { createInstall, eventually, type Env, type Install, startReceiver } from '#surehook/testing';
import { GROUPS } from '#surehook/topics';
import { buildRelease } from './build-release';
import { dumpDatabase, unreadRecords } from './capture';
import { AGELESS, type Fixture, writeFixture } from './fixture';
import { Story } from './story';

/** Grouped so that the pipeline can be stopped from its end, leaving unread records before each stage. */
const SERVICES = ['control', 'ingest relay', 'delivery', 'scheduler history recovery'];

const ENV = {
  ...AGELESS,
  SUREHOOK_RETRY_SCHEDULE: '100ms',
  SUREHOOK_CLIENT_ERROR_ATTEMPTS: '1',
  SUREHOOK_TIMEOUT: '10m',
  SUREHOOK_SHUTDOWN_GRACE: '500ms',
};

/** Runs a release, stops it in the middle of all kinds of work, and keeps what it stored. */
export async function makeFixture(release: string): Promise<void> {
  const checkout = await buildRelease(release);
  const receiver = await startReceiver();
  const install = Object.assign(await createInstall({ env: ENV }), { checkout });
  const kafka = new KafkaClient({ brokers: install.brokers.split(',') });
  try {
    await install.start(SERVICES);
    const story = new Story(install, receiver);
    const keys = await addCatalogAndKeys(install);
    await endDeliveries(story);
    await rotateSecret(story);
    await fillBacklog(story);
    const replay = await startReplay(story);
    await scheduleRetries(story);
    await rejectInput(install, kafka);
    const answers = await saveAnswers(install);
    const reader = await stopStageByStage(story, kafka);

    const { SUREHOOK_ADMIN_KEY, SUREHOOK_ENCRYPTION_KEYS, SUREHOOK_KAFKA_PARTITIONS } = install.env;
    const env = { SUREHOOK_ADMIN_KEY, SUREHOOK_ENCRYPTION_KEYS, SUREHOOK_KAFKA_PARTITIONS };
    const { endpoints, bodies, owed } = story;
    const stored = { dump: dumpDatabase(install), records: await unreadRecords(install) };
    writeFixture(release, { env, keys, endpoints, owed, replay, reader, bodies, answers, ...stored }, receiver.url);
  } finally {
    await Promise.all([install.stop(), receiver.close(), kafka.close()]);
  }
}

function restartWith(install: Install, service: string, env: Env): Promise<void> {
  Object.assign(install.service(service).env, env);
  return install.service(service).restart('terminate');
}

async function addCatalogAndKeys({ api }: Install): Promise<Fixture['keys']> {
  await api.ok('PUT', '/v1/tenants/acme', { name: 'Acme', metadata: { plan: 'gold' } });
  await api.ok('PUT', '/v1/event-types/healthy', { description: 'Paid', schema: { type: 'object' }, enforce: true });
  const keys: Fixture['keys'] = {};
  for (const role of ['publish', 'tenant', 'read']) {
    keys[role] = (await api.ok('POST', '/v1/keys', { role, tenant_id: 'acme' })).key;
  }
  return keys;
}

/** Gives `acme` a delivery that succeeded, one that was cancelled, and a dead letter for each reason. */
async function endDeliveries(story: Story): Promise<void> {
  const { install, receiver } = story;
  for (const [name, status, outcome] of [
    ['healthy', 204, { status: 'succeeded' }],
    ['exhausted', 500, { reason: 'exhausted' }],
    ['refusing', 400, { reason: 'client_error' }],
    ['gone', 410, { reason: 'endpoint_disabled' }],
  ] as const) {
    receiver.at(`/${name}`).answerWith({ status, body: status === 204 ? undefined : 'Not today' });
    await story.addEndpoint('acme', name, { headers: { 'x-token': `token of ${name}` } });
    await story.publish('acme', name);
    await story.logged(name, outcome);
  }

  await story.addEndpoint('acme', 'paused');
  await story.post('paused', 'pause');
  await restartWith(install, 'delivery', { SUREHOOK_MAX_AGE: '2s' });
  await story.publish('acme', 'paused');
  await story.logged('paused', { reason: 'expired' });
  await restartWith(install, 'delivery', AGELESS);

  await story.publish('acme', 'paused');
  const [waiting] = await story.logged('paused', { waiting_on: 'paused' });
  await install.api.ok('POST', `/v1/deliveries/${waiting.id}/cancel`, {});
  await story.logged('paused', { status: 'cancelled' });
}

/** An overlap lasts 30 days at most, so the one process that notes its end is told that a century has passed. */
async function rotateSecret(story: Story): Promise<void> {
  const century = 'const now = Date.now; Date.now = () => now() + 36500 * 864e5';
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(century)}`;
  await restartWith(story.install, 'control', { NODE_OPTIONS });
  story.endpoints['/paused']!.secrets.push((await story.post('paused', 'rotate-secret')).secret);
  await restartWith(story.install, 'control', { NODE_OPTIONS: undefined });
}

async function fillBacklog(story: Story): Promise<void> {
  await story.owe('acme', 'paused', 3);
  const path = `/v1/endpoints/${story.endpoints['/paused']!.id}`;
  await eventually(async () => (await story.install.api.ok('GET', path)).health.backlog === 3);
}

/** Of eight dead letters, two have been replayed, one hangs, and most have not been started. */
async function startReplay(story: Story): Promise<string> {
  const hook = story.receiver.at('/replayed').answerWith(400);
  const endpoint_id = await story.addEndpoint('globex', 'replayed', { max_concurrency: 1 });
  const ids = await story.publish('globex', 'replayed', 8);
  await story.logged('replayed', { status: 'dead' }, 8);

  hook.answerWith(204, 204, 'hang');
  const replay = await story.install.api.ok('POST', '/v1/replays', { endpoint_id });
  const taken = (await story.logged('replayed', { status: 'succeeded' }, 2)).map(({ event_id }) => event_id);
  await hook.requests(8 + 3);
  story.owed['/replayed'] = ids.filter((id) => !taken.includes(id));
  return replay.id;
}

async function scheduleRetries(story: Story): Promise<void> {
  await restartWith(story.install, 'delivery', { SUREHOOK_RETRY_SCHEDULE: '1m' });
  story.receiver.at('/retried').answerWith(500);
  await story.addEndpoint('globex', 'retried');
  await story.owe('globex', 'retried', 4);
  await story.logged('retried', { waiting_on: 'retry' }, 4);
}

async function rejectInput({ api, prefix }: Install, kafka: KafkaClient): Promise<void> {
  await kafka.producer().send([{ topic: `${prefix}.events`, value: '{"tenant_id":"acme"' }]);
  await eventually(async () => (await api.list('/v1/rejected-inputs')).length === 1);
}

/** Each list is saved with its second page, so that the cursor which the release gave is tried too. */
async function saveAnswers({ api }: Install): Promise<Fixture['answers']> {
  const answers: Fixture['answers'] = {};
  const save = async (path: string): Promise<Fixture['answers'][string]> => (answers[path] = await api.ok('GET', path));
  for (const list of ['events', 'deliveries', 'dead-letters', 'endpoints', 'keys']) {
    const { next_cursor } = await save(`/v1/${list}?tenant_id=acme&limit=2`);
    await save(`/v1/${list}?tenant_id=acme&cursor=${next_cursor}`);
  }
  for (const { id, attempt_count } of await api.list('/v1/deliveries', { tenant_id: 'acme' })) {
    if (attempt_count > 0) await save(`/v1/deliveries/${id}/attempts`);
  }
  for (const path of ['tenants/acme', 'event-types', 'rejected-inputs']) await save(`/v1/${path}`);
  return answers;
}

async function stopStageByStage(story: Story, kafka: KafkaClient): Promise<Fixture['reader']> {
  const { install, receiver } = story;
  const { api, prefix } = install;
  const lag = (group: string, topic: string): Promise<number> =>
    kafka.groupLag(`${prefix}.${group}`, `${prefix}.${topic}`);
  await story.addEndpoint('globex', 'late');
  const { next_cursor: cursor } = await api.ok('GET', '/v1/events?tenant_id=globex');
  const before = Object.keys(story.bodies).length;

  // A success and a failure that only Kafka knows of.
  await install.service('history').terminate();
  await story.publish('globex', 'late');
  await story.owe('globex', 'retried');
  await Promise.all([receiver.at('/late').requests(1), receiver.at('/retried').requests(5)]);
  await install.service('delivery').terminate();

  // Jobs that no worker has read.
  const waiting = await lag(GROUPS.delivery, 'deliveries');
  await story.owe('globex', 'late', 2);
  await eventually(async () => (await lag(GROUPS.delivery, 'deliveries')) >= waiting + 2);
  await Promise.all([install.service('ingest').terminate(), install.service('control').terminate()]);

  // An event that ingest has not read.
  const event = { tenant_id: 'globex', id: 'late-by-kafka', type: 'late', data: {} };
  await kafka.producer().send([{ topic: `${prefix}.events`, value: JSON.stringify(event) }]);
  story.owed['/late']!.push(event.id);
  return { cursor, unread: [...Object.keys(story.bodies).slice(before), event.id] };
}
