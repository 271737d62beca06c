import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { KafkaClient } from '#surehook/kafka';
import { Child, freePort, startTemporaryStack } from '#surehook/local';
import { ApiClient, eventually, uniqueName } from '#surehook/testing';
import { dashboardQueries, rules } from './prometheus-files';
import { startTopology } from './traced-story';

// One install gets worse from test to test. Its Kafka is its own, because the last test stops it.
const dir = mkdtempSync(join(tmpdir(), 'surehook-prometheus-'));
let stack, topology, surehook, prometheus, queries;

/** The committed rules and thresholds, but with seconds in place of the minutes that a fault must last. */
async function startPrometheus() {
  const groups = [{ name: 'surehook', rules: rules.map((rule) => (rule.for ? { ...rule, for: '5s' } : rule)) }];
  const targets = surehook.processes.map(({ name, port }) => ({
    targets: [`127.0.0.1:${port}`],
    labels: { process: name },
  }));
  const config = {
    global: { scrape_interval: '3s', evaluation_interval: '1s' },
    rule_files: ['rules.yml'],
    scrape_configs: [{ job_name: 'surehook', static_configs: targets }],
  };
  writeFileSync(join(dir, 'rules.yml'), JSON.stringify({ groups }));
  writeFileSync(join(dir, 'prometheus.yml'), JSON.stringify(config));
  const address = `127.0.0.1:${await freePort()}`;
  const flags = ['--config.file=prometheus.yml', '--storage.tsdb.path=data', `--web.listen-address=${address}`];
  prometheus = new Child('prometheus', flags, { cwd: dir });
  await prometheus.printed(/Server is ready/);
  queries = new ApiClient(`http://${address}`);
}

const query = async (query) => (await queries.get('/api/v1/query', { query })).body.data.result;
const firing = async () => (await query('ALERTS{alertstate="firing"}')).map(({ metric }) => metric);
const fires = (alert) => eventually(async () => expect(await firing()).toContainEqual(expect.objectContaining(alert)));

async function publishTo(url, count) {
  const tenant_id = uniqueName();
  const endpoint = await surehook.api.createEndpoint({ tenant_id, url });
  await surehook.api.ok('POST', '/v1/events/batch', { events: Array(count).fill({ tenant_id, type: 'a', data: 1 }) });
  return endpoint;
}

beforeAll(async () => {
  stack = await startTemporaryStack();
  topology = await startTopology(
    { SUREHOOK_RETRY_SCHEDULE: '200ms,2h', SUREHOOK_REPAIR_INTERVAL: '2s' },
    { clusterUrl: stack.databaseUrl, brokers: stack.brokers },
  );
  surehook = topology.surehook;
  await startPrometheus();
}, 400_000);

afterAll(async () => {
  await prometheus?.stop();
  await stack.servers[1].start();
  await topology?.stop();
  await stack.stop();
  rmSync(dir, { recursive: true });
}, 240_000);

it('raises nothing, not even a pending alert, for a healthy install', async () => {
  await publishTo(topology.receiver.url, 100);
  await topology.receiver.requests(100);
  await eventually(async () => {
    expect(await query('surehook:ready_copies')).toHaveLength(7);
    expect(await query('ALERTS')).toEqual([]);
  });
});

it('fires for a dead endpoint', async () => {
  const { id, tenant_id } = await publishTo(`http://127.0.0.1:${await freePort()}/`, 30);
  await fires({ alertname: 'SurehookEndpointFailing', endpoint_id: id, tenant_id });
});

it('counts the retries that wait in each tier, and fires for a low success rate', async () => {
  const depth = async () => Number((await query('surehook:retry_depth{tier="1h"}'))[0].value[1]);
  const hook = topology.receiver.at().answerWith(500);
  await publishTo(hook.url, 200);
  await eventually(async () => (await depth()) >= 200);
  // The dead endpoint's 30 may be there too.
  expect(await depth()).toBeLessThanOrEqual(230);
  await fires({ alertname: 'SurehookSuccessRateLow' });
});

it('has data for every query of the dashboards', async () => {
  const kafka = new KafkaClient({ brokers: [stack.brokers] });
  await kafka.producer().send([{ topic: `${surehook.prefix}.events`, value: '{oops' }]);
  await kafka.close();
  await fires({ alertname: 'SurehookInputsRejected' });
  await eventually(async () => {
    await publishTo(topology.receiver.url, 50);
    const empty = [];
    for (const expr of dashboardQueries) {
      const series = await query(expr.replaceAll('$__rate_interval', '1m'));
      if (!series.some(({ value }) => Number.isFinite(Number(value[1])))) empty.push(expr);
    }
    expect(empty).toEqual([]);
  });
});

it('fires for a stopped worker, and rests when it is back', async () => {
  await surehook.service('delivery').kill();
  await fires({ alertname: 'SurehookServiceDown', service: 'delivery' });
  await surehook.service('delivery').start();
  await eventually(async () => expect(await query('ALERTS{alertname="SurehookServiceDown"}')).toEqual([]));
}, 240_000);

it('fires for a slot that is stalled while its database goes on writing', async () => {
  await stack.servers[1].kill();
  const { application } = topology;
  await application.sql(
    "INSERT INTO webhook_outbox (tenant_id, event_id, event_type, payload) VALUES ('t', 'e', 'a', '1')",
  );
  await application.sql("CREATE TABLE orders AS SELECT repeat('x', 1000) FROM generate_series(1, 80000)");
  await fires({ alertname: 'SurehookSlotStalled', source: 'outbox' });
});
