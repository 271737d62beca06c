import { KafkaClient } from '#surehook/kafka';
import { freePort, LocalKafka } from '#surehook/local';
import { eventually, runCli, selfSigned, TcpProxy, uniqueName } from '#surehook/testing';
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { changeAcls } from '../../../../libs/kafka/test/acls';
import { setQuota } from '../../../../libs/kafka/test/quota';
import { destinationContract } from './contract';
import { jaas, securedListeners } from '../../../../libs/kafka/test/secured-listeners';

const dir = mkdtempSync(join(tmpdir(), 'surehook-their-kafka-'));
const { cert, key } = selfSigned();
const login = (username, password = 'pass word', mechanism = 'plain') => ({
  type: 'sasl',
  mechanism,
  username,
  password,
});

async function startBroker() {
  const [sasl, mutual, misleading] = [await freePort(), await freePort(), await freePort()];
  const proxy = await TcpProxy.start(sasl);
  const plain = jaas('plain.PlainLoginModule', 'user_acme="pass word" user_slow="pass word"');
  const broker = await LocalKafka.start({
    dir,
    listeners: [
      `SASL_SSL://127.0.0.1:${sasl}`,
      `SSL://127.0.0.1:${mutual}`,
      `SASL_PLAINTEXT://127.0.0.1:${misleading}`,
    ],
    advertised: [
      `SASL_SSL://127.0.0.1:${proxy.port}`,
      `SSL://127.0.0.1:${mutual}`,
      `SASL_PLAINTEXT://127.0.0.2:${misleading}`,
    ],
    properties: {
      ...securedListeners(dir, { cert, key }),
      'sasl.enabled.mechanisms': 'PLAIN',
      'listener.name.sasl_ssl.sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
      'listener.name.sasl_ssl.plain.sasl.jaas.config': plain,
      'listener.name.sasl_plaintext.plain.sasl.jaas.config': plain,
      'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
      'allow.everyone.if.no.acl.found': true,
      'super.users': 'User:ANONYMOUS',
    },
    formatArguments: [256, 512].map((bits) => `--add-scram=SCRAM-SHA-${bits}=[name=acme,password=scram]`),
  });
  const admin = new KafkaClient({ brokers: [broker.brokers] });
  await setQuota(broker.brokers, 'slow', 10_000);

  async function read(topic) {
    const { stdout } = await promisify(execFile)('kcat', ['-b', broker.brokers, '-C', '-t', topic, '-eqJ'], {
      maxBuffer: 1e8,
    });
    const records = stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
    const named = (flat) => Object.fromEntries(flat.flatMap((name, at) => (at % 2 ? [] : [[name, flat[at + 1]]])));
    return records.map(({ payload, headers, ...record }) => ({ ...record, body: payload, headers: named(headers) }));
  }

  return {
    proxy,
    ports: { mutual, misleading },
    says: {
      refusal: /^Topic \S+: Not authorized/,
      slowDown: /^Kafka: the quota is used up/,
      wrongCredentials: /^Login failed: .*Invalid username or password/,
    },
    withPassword: (fields, password) => ({ ...fields, auth: login('acme', password) }),
    async inbox() {
      const topic = uniqueName();
      await admin.ensureTopics([{ name: topic, partitions: 3, config: { 'max.message.bytes': 200_000 } }]);
      const deny = (change) => changeAcls(broker.brokers, 'acme', change, [['DENY', 'WRITE', 'TOPIC', topic]]);
      return {
        topic,
        fields: {
          destination: 'kafka',
          url: `kafkas://127.0.0.1:${proxy.port}/${topic}`,
          auth: login('acme'),
          tls: { ca: cert },
        },
        read: () => read(topic),
        refuse: () => deny('add').then(() => () => deny('remove')),
        async slowDown({ path, publish }) {
          await stage.surehook.api.ok('PATCH', path, { auth: login('slow') });
          // Kafka takes the record that goes over the quota, and then asks for some eight seconds.
          await publish({ data: { filler: 'x'.repeat(180_000) } });
          await stage.arrivals(this, 1);
          return () => undefined;
        },
      };
    },
    async stop() {
      await Promise.all([admin.close(), proxy.close(), broker.kill()]);
      rmSync(dir, { recursive: true, force: true });
    },
  };
}

const stage = destinationContract(startBroker);
const { connect, failure, arrivals } = stage;
const fails = async (settings, error) => {
  const owner = await connect(settings);
  const delivery = await failure(owner, await owner.publish(), error);
  await stage.surehook.api.ok('DELETE', owner.path);
  return delivery;
};
const at = (url, protocol, port) => `${protocol}//127.0.0.1:${port}${new URL(url).pathname}`;

describe('Kafka', () => {
  it.concurrent('keys a record by its subject, or else by its id, and logs where it is', async () => {
    const { inbox, publish, delivery } = await connect((fields) => ({ ...fields, headers: { 'x-team': 'billing' } }));
    const events = [await publish({ subject: 'inv_1' }), await publish({ subject: 'inv_1' }), await publish()];
    const records = await arrivals(inbox, 3);
    const [first, second, third] = events.map(({ id }) => records.find(({ headers }) => headers['webhook-id'] === id));
    expect([first.key, second.key, third.key]).toEqual(['inv_1', 'inv_1', events[2].id]);
    expect(second.partition).toBe(first.partition);
    expect(first.headers).toMatchObject({ 'x-team': 'billing', 'content-type': 'application/json' });
    const { attempts } = await delivery(events[1], { status: 'succeeded', last_status_code: null });
    expect(attempts[0].response_body).toBe(`Partition ${second.partition}, offset ${second.offset}`);
  });

  it.concurrent.each([
    ['SCRAM-SHA-256', (fields) => ({ ...fields, auth: login('acme', 'scram', 'SCRAM-SHA-256') })],
    ['scram-sha-512', (fields) => ({ ...fields, auth: login('acme', 'scram', 'scram-sha-512') })],
    [
      'a client certificate',
      ({ url }) => ({
        destination: 'kafka',
        url: at(url, 'kafkas:', stage.far.ports.mutual),
        tls: { ca: cert, cert, key },
      }),
    ],
  ])('logs in with %s', async (_, settings) => {
    const { inbox, publish } = await connect(settings);
    await publish();
    await arrivals(inbox, 1);
  });

  it.concurrent.each([
    ['an unknown CA', (fields) => ({ ...fields, tls: null }), /^TLS handshake failed: the certificate is self-signed/],
    ['no login', (fields) => ({ ...fields, auth: null }), /^Connection failed: .*expects TLS or SASL/],
    [
      'no TLS',
      (fields) => ({ ...fields, tls: null, url: fields.url.replace('kafkas', 'kafka') }),
      /^Connection failed: .*TLS/,
    ],
    ['no such topic', (fields) => ({ ...fields, url: `${fields.url}-not` }), /^Topic \S+-not does not exist$/],
    [
      'an advertised broker that is blocked',
      (fields) => ({ ...fields, tls: null, url: at(fields.url, 'kafka:', stage.far.ports.misleading) }),
      /^Blocked address: 127.0.0.2 is not a public address/,
    ],
  ])('names the cause with %s', async (_, settings, error) => {
    expect((await fails(settings, error)).status).toBe('pending');
  });

  it.concurrent('gives up at once on a body that is too large, and on no other', async () => {
    const { inbox, publishMany, delivery } = await connect();
    const events = await publishMany(12, (n) => ({ filler: 'x'.repeat(n === 5 ? 210_000 : 90_000) }));
    const last_error = expect.stringMatching(/^The body is too large: it has 210\d{3} bytes/);
    await delivery(events[5], { status: 'dead', reason: 'client_error', attempt_count: 1, last_error });
    for (const event of events.toSpliced(5, 1)) await delivery(event, { status: 'succeeded', attempt_count: 1 });
    await arrivals(inbox, 11);
  });

  it.concurrent("does not let one endpoint ride on another's login", async () => {
    const { inbox, publish, delivery, tenant_id } = await connect();
    await delivery(await publish(), { status: 'succeeded' });
    const { api } = stage.surehook;
    const { id } = await api.createEndpoint({ tenant_id, ...inbox.fields, auth: login('acme', 'wrong') });
    await publish();
    await eventually(async () =>
      expect((await api.ok('GET', `/v1/endpoints/${id}`)).health.last_error).toMatch(/^Login failed/),
    );
    await api.ok('DELETE', `/v1/endpoints/${id}`);
  });

  it.concurrent('is added and tested from the command line', async () => {
    const inbox = await stage.far.inbox();
    const cli = (...args) => stage.surehook.cli('endpoints', ...args);
    writeFileSync(join(dir, 'login.json'), `\ufeff${JSON.stringify(login('acme'))}\r\n`);
    const flags = ['--destination', 'kafka', '--auth', join(dir, 'login.json'), '--tls-ca', join(dir, 'cert.pem')];
    const added = JSON.parse((await cli('add', inbox.fields.url, '--tenant', uniqueName(), ...flags, '--json')).stdout);
    expect([added.destination, added.auth]).toEqual(['kafka', { type: 'sasl' }]);
    expect((await cli('test', added.id)).stdout).toMatch(/took it in \d+ ms\nPartition \d, offset 0/);
    expect(JSON.parse((await cli('update', added.id, '--no-auth', '--json')).stdout).auth).toBeNull();
  });
});

it('has its credentials encrypted again by rotate-keys', async () => {
  const owner = await connect();
  const { env } = stage.surehook.service();
  const fresh = Buffer.alloc(32, 7).toString('base64');
  env.SUREHOOK_ENCRYPTION_KEYS = `${fresh},${env.SUREHOOK_ENCRYPTION_KEYS}`;
  expect((await runCli(['rotate-keys'], env)).code).toBe(0);
  env.SUREHOOK_ENCRYPTION_KEYS = fresh;
  await stage.surehook.service().restart('terminate');
  await owner.delivery(await owner.publish(), { status: 'succeeded' });
});
