import { KafkaClient } from '#surehook/kafka';
import { eventually, sharedKafkaBrokers, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
// eslint-disable-next-line no-restricted-imports -- it stands in for a user's producer, which compresses
import { CompressionTypes, Kafka, logLevel, Partitioners } from 'kafkajs';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const dir = mkdtempSync(join(tmpdir(), 'surehook-upsets-'));
const prefix = uniqueName();
const [source, deliveries, facts, tier] = ['source', 'deliveries', 'facts', 'retry.3s'].map((t) => `${prefix}.${t}`);
const brokers = sharedKafkaBrokers().split(',');
const kafka = new KafkaClient({ brokers });
const producer = kafka.producer();
const sourcePlan = { name: source, partitions: 1, config: { 'max.message.bytes': 2 ** 23 } };
let surehook, api, receiver;
/** One for each partition of `deliveries`, in their order. */
const shops = [];

const event = (tenant_id, id, data = 1) => JSON.stringify({ tenant_id, id, type: 'paid', data });
const produce = (topic, values, shard = 0) => producer.send(values.map((value) => ({ topic, shard, value })));
const metrics = async () => (await api.get('/metrics')).text;
const stores = (tenant, count) =>
  eventually(async () => {
    const feeds = await surehook.sql('SELECT last_sequence FROM surehook.streams WHERE tenant_id = $1', [tenant]);
    expect(Number(feeds[0]?.last_sequence)).toBe(count);
  }, 240_000);

async function delivers({ tenant_id, hook }, id = uniqueName()) {
  await api.publish({ tenant_id, id });
  await hook.requestFor(id);
  const listed = () => api.list(`/v1/events/${id}/deliveries`, { tenant_id });
  await eventually(async () => expect(await listed()).toMatchObject([{ status: 'succeeded' }]));
}

async function makeAgain(plan) {
  await kafka.deleteTopics([plan.name]);
  await eventually(async () => !(await kafka.describeCluster()).topics.includes(plan.name));
  await kafka.ensureTopics([plan]);
}

beforeAll(async () => {
  await kafka.ensureTopics([sourcePlan]);
  writeFileSync(join(dir, 'sources.yaml'), `topics: [{ topic: ${source}, start: latest }]`);
  receiver = await startReceiver();
  ({ api } = surehook = await startSurehook({ prefix, env: { SUREHOOK_SOURCES: join(dir, 'sources.yaml') } }));
  for (const partition of [1, 0]) {
    shops[partition] = { tenant_id: uniqueName(), hook: receiver.at() };
    await api.createEndpoint({ tenant_id: shops[partition].tenant_id, url: shops[partition].hook.url });
  }
}, 180_000);

afterAll(async () => {
  await Promise.all([surehook?.stop(), receiver?.close(), kafka.close()]);
  rmSync(dir, { recursive: true });
});

it('stores a gzip batch of 300 MB within 512 MB, and rejects only a record that expands past the limit', async () => {
  const data = 'x'.repeat(1_000_000);
  const messages = Array.from({ length: 300 }, (_, index) => ({ value: event('bulk', `e${index}`, data) }));
  messages.splice(7, 0, { value: event('bulk', 'huge', data.repeat(20)) });
  const gzipper = new Kafka({ brokers, logLevel: logLevel.NOTHING }).producer({
    createPartitioner: Partitioners.DefaultPartitioner,
  });
  await gzipper.connect();
  await gzipper.send({ topic: source, compression: CompressionTypes.GZIP, messages });
  await gzipper.disconnect();

  await stores('bulk', 300);
  const peakKb = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${surehook.service().pid}/status`, 'utf8'))[1]);
  expect(peakKb).toBeLessThan(512 * 1024);
  expect(await api.list('/v1/rejected-inputs')).toMatchObject([
    {
      code: 'data_too_large',
      reason: expect.stringMatching(/expands to 20000\d+ bytes.*16 MiB/),
      origin: { offset: 7 },
    },
  ]);
}, 400_000);

it('sets aside what is no job, retry or fact, with its offset, and goes on', async () => {
  const job = { endpoint: 2 ** 40, stream: 1, sequence: 1, run: 1, attempt: 1, client_errors: 0, run_started_at: 1 };
  const misfit = { v: 1, ...job, kind: 'cancelled', at: 1, job: { ...job, traceparent: 't' } };
  for (const topic of [deliveries, facts, tier]) await produce(topic, ['{"v":1}', '{"v":0}', JSON.stringify(misfit)]);
  await delivers(shops[0]);
  for (const [topic, count] of [
    [deliveries, 3],
    [facts, 9],
    [tier, 3],
  ]) {
    const line = `surehook_unreadable_records_total{topic="${topic}"} ${count}`;
    await eventually(async () => expect(await metrics()).toContain(line));
    expect(surehook.logs).toContain(`"topic":"${topic}","partition":0,"offset":2`);
  }
  expect((await surehook.cli('rebuild')).code).toBe(0);
}, 180_000);

it("holds one partition at a later release's record, until the runbook's cure", async () => {
  const offset = (await kafka.endOffsets(deliveries)).get(0);
  await produce(deliveries, ['{"v":2}']);
  await api.publish({ tenant_id: shops[0].tenant_id, id: 'behind' });
  const named = `Partition 0 of ${deliveries} waits: the record at offset ${offset} has format 2`;
  await eventually(async () => expect((await api.get('/readyz')).text).toContain(named));
  expect(await metrics()).toContain(`topic="${deliveries}",partition="0"} ${offset}`);
  await delivers(shops[1]);
  expect(shops[0].hook.received.map(({ headers }) => headers['webhook-id'])).not.toContain('behind');

  await kafka.deleteRecords(deliveries, new Map([[0, offset + 1]]));
  await shops[0].hook.requestFor('behind');
  await surehook.service().ready();
}, 180_000);

it('delivers, and is ready, after `deliveries` is made again with fewer partitions', async () => {
  await makeAgain({ name: deliveries, partitions: 1 });
  for (const shop of shops) await delivers(shop);
  await surehook.service().ready();
}, 180_000);

it('reads all of a source that was made again while Surehook was stopped, and raises the alarm', async () => {
  await surehook.service().terminate();
  await makeAgain(sourcePlan);
  await produce(
    source,
    Array.from({ length: 200 }, (_, index) => event('again', `e${index}`)),
  );
  await surehook.service().start();
  await stores('again', 200);
  expect(await metrics()).toContain(`surehook_kafka_offset_resets_total{group="ingest.${source}",topic="${source}"} 1`);
}, 180_000);
