import { join } from 'node:path';
import { KafkaClient } from '#surehook/kafka';
import { freePort, LocalKafka } from '#surehook/local';
import { createInstall, eventually, runCli, ServiceProcess, startReceiver, TcpProxy } from '#surehook/testing';
import { changeAcls } from '../../../../libs/kafka/test/acls';
import { SourcesFile } from '../outbox-fixtures';

const file = new SourcesFile();
let receiver;
beforeAll(async () => (receiver = await startReceiver()));
afterAll(() => receiver.close().finally(() => file.remove()));

const isUnready = ({ url }, cause) =>
  eventually(async () => {
    const response = await fetch(`${url}/readyz`);
    expect([response.status, (await response.json()).detail]).toEqual([503, expect.stringMatching(cause)]);
  }, 60_000);

it('waits at its start for Postgres and for Kafka, alive and unready, with one line for each', async () => {
  const surehook = await createInstall();
  const [postgresPort, kafkaPort] = [await freePort(), await freePort()];
  const env = {
    ...surehook.env,
    SUREHOOK_DATABASE_URL: Object.assign(new URL(surehook.database.url), { port: postgresPort }).href,
    SUREHOOK_KAFKA_BROKERS: `127.0.0.1:${kafkaPort}`,
  };
  const all = new ServiceProcess('all', surehook.port, [], env);
  const control = new ServiceProcess('control', await freePort(), ['--no-migrate'], env);
  surehook.processes.push(all, control);
  const proxies = [];
  try {
    for (const copy of [all, control]) copy.spawn();
    for (const copy of [all, control]) await isUnready(copy, /^postgres: Cannot connect.*ECONNREFUSED/);
    expect((await fetch(`${all.url}/healthz`)).status).toBe(200);
    expect(await surehook.api.get('/v1/tenants')).toMatchObject({ status: 503, body: { code: 'unavailable' } });
    expect(await control.terminate()).toBe(0);

    proxies.push(await TcpProxy.start(Number(new URL(surehook.database.url).port), postgresPort));
    await isUnready(all, /^kafka: .*SUREHOOK_KAFKA_BROKERS.*ECONNREFUSED/);
    const messages = () =>
      all.logs
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).msg);
    await eventually(() => expect(messages()).toEqual(['waiting for Postgres', 'waiting for Kafka']));

    proxies.push(await TcpProxy.start(Number(surehook.brokers.split(':').at(-1)), kafkaPort));
    await all.ready();
    const hook = receiver.at();
    await surehook.api.createEndpoint({ tenant_id: 'acme', url: hook.url });
    await surehook.api.publish({ tenant_id: 'acme' });
    await hook.requests(1);
  } finally {
    await surehook.stop();
    await Promise.all(proxies.map((proxy) => proxy.close()));
  }
});

describe('on a broker with passwords and ACLs', () => {
  let broker, admin, surehook;
  const acls = (change, ...entries) => changeAcls(broker.brokers, 'surehook', change, entries);
  const source = async (name) => (await surehook.api.list('/v1/sources')).find((each) => each.name === name);
  const sourceSays = (name, error) =>
    eventually(async () =>
      expect(await source(name)).toMatchObject({ state: 'failing', error: expect.stringMatching(error) }),
    );
  const doctor = async () => {
    const { checks } = JSON.parse((await surehook.cli('doctor', '--json')).stdout);
    return Object.fromEntries(checks.map(({ name, faults }) => [name, faults.join('\n')]));
  };

  beforeAll(async () => {
    const address = `127.0.0.1:${await freePort()}`;
    broker = await LocalKafka.start({
      dir: join(file.dir, 'kafka'),
      listeners: [`SASL_PLAINTEXT://${address}`],
      properties: {
        'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
        'super.users': 'User:ANONYMOUS',
        'sasl.enabled.mechanisms': 'PLAIN',
        'listener.name.sasl_plaintext.plain.sasl.jaas.config':
          'org.apache.kafka.common.security.plain.PlainLoginModule required user_surehook="right";',
      },
    });
    admin = new KafkaClient({ brokers: [broker.brokers] });
    const topics = ['orders', 'refunds', 'shipments'];
    await admin.ensureTopics(topics.map((name) => ({ name, partitions: 1 })));
    await acls(
      'add',
      ['ALLOW', 'ALL', 'TOPIC', '*'],
      ['ALLOW', 'ALL', 'GROUP', '*'],
      ['DENY', 'READ', 'TOPIC', 'orders'],
      ['DENY', 'READ', 'GROUP', 'surehook.ingest.refunds'],
    );
    const listed = topics.map((topic) => ({ topic, start: 'earliest', format: 'surehook' }));
    const env = {
      SUREHOOK_KAFKA_BROKERS: address,
      SUREHOOK_KAFKA_SASL_USERNAME: 'surehook',
      SUREHOOK_KAFKA_SASL_PASSWORD: 'right',
      SUREHOOK_SOURCES: file.write([], listed),
    };
    surehook = await createInstall({ brokers: broker.brokers, prefix: 'surehook', env });
    await surehook.start();
  }, 240_000);

  afterAll(async () => {
    await Promise.all([surehook?.stop(), admin?.close()]);
    await broker?.kill();
  });

  it.each([
    ['a wrong password', { SUREHOOK_KAFKA_SASL_PASSWORD: 'wrong' }, /Invalid username or password/],
    ['no SASL', { SUREHOOK_KAFKA_SASL_USERNAME: '', SUREHOOK_KAFKA_SASL_PASSWORD: '' }, /expects TLS or SASL/],
  ])('exits with one line on %s', async (_, env, cause) => {
    const { code, stderr } = await runCli(['serve', 'scheduler'], { ...surehook.env, ...env });
    expect([code, stderr.trim().split('\n')]).toEqual([1, [expect.stringMatching(cause)]]);
  });

  it('names the grant that a listed topic lacks, until it is given', async () => {
    await sourceSays('orders', /grant this user Read on the topic orders$/);
    await sourceSays('refunds', /grant this user Read on the group surehook.ingest.refunds$/);
    await eventually(async () => expect(await source('shipments')).toMatchObject({ state: 'running' }));
    expect(await doctor()).toMatchObject({
      kafka: '',
      'topic orders': expect.stringContaining('Read on the topic orders'),
      'topic refunds': expect.stringContaining('Read on the group'),
      'topic shipments': '',
    });
    await acls('remove', ['DENY', 'READ', 'TOPIC', 'orders']);
    await eventually(async () => expect(await source('orders')).toMatchObject({ state: 'running' }));
  });

  it('is unready while it may not write or read a topic of its own', async () => {
    const denials = [
      ['DENY', 'WRITE', 'TOPIC', 'surehook.facts'],
      ['DENY', 'READ', 'TOPIC', 'surehook.events'],
    ];
    await acls('add', ...denials);
    await isUnready(surehook, /kafka group ingest: Topic surehook.events: Not authorized/);
    await surehook.api.createEndpoint({ tenant_id: 'acme', url: receiver.at().url });
    await surehook.api.publish({ tenant_id: 'acme' });
    await isUnready(surehook, /writing to kafka: Topic surehook.facts: Not authorized/);
    expect((await doctor()).kafka).toContain('Read on the topic surehook.events');
    await acls('remove', ...denials);
    await surehook.service().ready();
  });

  it('says at the first asking that Kafka hangs', async () => {
    process.kill(broker.nodes[0].pid, 'SIGSTOP');
    try {
      const [ready, shipments, found] = await Promise.all([surehook.api.get('/readyz'), source('shipments'), doctor()]);
      for (const text of [ready.body.detail, shipments.error, found.kafka, found['topic shipments']]) {
        expect(text).toMatch(/Kafka does not answer within [35] s/);
      }
    } finally {
      process.kill(broker.nodes[0].pid, 'SIGCONT');
    }
    await surehook.service().ready();
  });
});
