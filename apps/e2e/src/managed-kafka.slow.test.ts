import { KafkaClient } from '#surehook/kafka';
import { freePort, LocalKafka } from '#surehook/local';
import { createInstall, eventually, listen, runCli, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { grant } from '../../../libs/kafka/test/admin';
import { SourcesFile } from './outbox-fixtures';

// A broker as a platform team runs it: it checks each token's signature, ends a session with its token, and has ACLs.

const LIFETIME_S = 12;
const SECRET = 'a+b/c=d e';
const file = new SourcesFile();
const issued = [];
let broker, admin, address, keys, issuer, tokenUrl, receiver;

const sign = (subject, { key = keys.privateKey, expiry = `${LIFETIME_S}s`, audience = 'kafka' } = {}) =>
  new SignJWT({})
    .setProtectedHeader({ alg: 'RS256', kid: 'one' })
    .setSubject(subject)
    .setAudience(audience)
    .setIssuer('issuer')
    .setIssuedAt()
    .setExpirationTime(expiry)
    .sign(key);

async function issue(request, response) {
  const [id, secret] = atob(request.headers.authorization.slice(6)).split(':').map(decodeURIComponent);
  if (secret !== SECRET) return response.writeHead(401).end('{"error":"invalid_client"}');
  issued.push({ id, form: await text(request) });
  response.end(JSON.stringify({ access_token: await sign(id), token_type: 'Bearer', expires_in: LIFETIME_S }));
}

beforeAll(async () => {
  keys = await generateKeyPair('RS256');
  const jwks = join(file.dir, 'jwks.json');
  writeFileSync(jwks, JSON.stringify({ keys: [{ ...(await exportJWK(keys.publicKey)), kid: 'one', alg: 'RS256' }] }));
  tokenUrl = `http://127.0.0.1:${await listen((issuer = createServer(issue)))}/token`;
  address = `127.0.0.1:${await freePort()}`;
  const [listener, oauth] = [
    'listener.name.sasl_plaintext.oauthbearer',
    'org.apache.kafka.common.security.oauthbearer',
  ];
  broker = await LocalKafka.start({
    dir: file.dir,
    listeners: [`SASL_PLAINTEXT://${address}`],
    jvmFlags: [`-Dorg.apache.kafka.sasl.oauthbearer.allowed.urls=${pathToFileURL(jwks)}`],
    properties: {
      'sasl.enabled.mechanisms': 'OAUTHBEARER',
      [`${listener}.sasl.jaas.config`]: `${oauth}.OAuthBearerLoginModule required;`,
      [`${listener}.sasl.server.callback.handler.class`]: `${oauth}.OAuthBearerValidatorCallbackHandler`,
      'sasl.oauthbearer.jwks.endpoint.url': pathToFileURL(jwks),
      'sasl.oauthbearer.expected.audience': 'kafka',
      'sasl.oauthbearer.expected.issuer': 'issuer',
      'sasl.oauthbearer.clock.skew.seconds': 0,
      'connections.max.reauth.ms': 3_600_000,
      'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
      // The listener with no login is the admin's.
      'super.users': 'User:ANONYMOUS',
    },
  });
  admin = new KafkaClient({ brokers: [broker.brokers] });
  receiver = await startReceiver();
}, 240_000);

afterAll(async () => {
  await Promise.all([admin?.close(), receiver?.close()]);
  await broker?.kill();
  issuer?.close();
  file.remove();
});

const login = (token) => ({ brokers: [address], sasl: { mechanism: 'oauthbearer', token, extensions: ['pool=a'] } });
const needsOf = async (env) => JSON.parse((await runCli(['topics', '--json'], env)).stdout);
const produce = (topic, value) => admin.producer().send([{ topic, shard: 0, value: JSON.stringify(value) }]);

it.each([
  ['signed by another key', async () => sign('a', { key: (await generateKeyPair('RS256')).privateKey })],
  ['for another audience', () => sign('a', { audience: 'other' })],
  ['that has expired', () => sign('a', { expiry: 1000 })],
])('says that the broker refused a token %s, and takes the next from the file', async (_, bad) => {
  const path = join(file.dir, uniqueName());
  const client = new KafkaClient(login({ file: path }));
  writeFileSync(path, await bad());
  await expect(client.describeCluster()).rejects.toThrow(/refused the OAuth token.*invalid_token/);
  writeFileSync(path, `\ufeff${await sign('a', { expiry: '1h' })}\r\n`);
  expect((await client.describeCluster().finally(() => client.close())).brokers).toEqual([address]);
});

it("passes on the issuer's refusal", async () => {
  const client = new KafkaClient(login({ url: tokenUrl, clientId: 'a', clientSecret: 'wrong' }));
  await expect(client.describeCluster().finally(() => client.close())).rejects.toThrow('answered 401: invalid_client');
});

it('runs on only what `surehook topics` prints, through the expiry of its tokens', async () => {
  const topic = uniqueName();
  const install = await createInstall({
    brokers: broker.brokers,
    env: {
      SUREHOOK_KAFKA_BROKERS: address,
      SUREHOOK_KAFKA_SASL_MECHANISM: 'OAUTHBEARER',
      SUREHOOK_KAFKA_SASL_USERNAME: 'surehook',
      SUREHOOK_KAFKA_SASL_PASSWORD: SECRET,
      SUREHOOK_KAFKA_OAUTH_TOKEN_URL: tokenUrl,
      SUREHOOK_KAFKA_OAUTH_SCOPE: 'kafka',
      SUREHOOK_RETRY_SCHEDULE: '1s',
      SUREHOOK_SOURCES: file.write([], [{ topic, start: 'earliest' }]),
    },
  });
  try {
    const { topics, acls } = await needsOf(install.env);
    await grant([broker.brokers], 'User:surehook', acls);
    const refused = await install.cli('migrate');
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/Cannot create topic[^]*surehook topics/) });

    const onOneBroker = topics.map((each) => ({ ...each, config: { ...each.config, 'min.insync.replicas': 1 } }));
    await admin.ensureTopics([...onOneBroker, { name: topic, partitions: 1 }]);
    await install.start();
    const hook = receiver.at().answerWith(500, 204);
    await install.api.createEndpoint({ tenant_id: 'acme', url: hook.url });
    await produce(topic, { tenant_id: 'acme', type: 'paid', id: 'first', data: 1 });
    await hook.requests(2);

    // Each token is renewed at half its life, so three more outlast every session that was open.
    const before = issued.length;
    for (const more of [1, 2, 3]) await eventually(() => issued.length >= before + more);
    expect(issued.at(-1)).toEqual({ id: 'surehook', form: 'grant_type=client_credentials&scope=kafka' });
    await produce(topic, { tenant_id: 'acme', type: 'paid', id: 'later', data: 2 });
    await hook.requestFor('later');
    expect(install.logs).not.toMatch(/authoriz|refused the OAuth/i);
    const { checks } = JSON.parse((await install.cli('doctor', '--json')).stdout);
    expect(checks.flatMap(({ faults }) => faults)).toEqual([]);
    expect((await install.cli('audit')).code).toBe(0);
  } finally {
    await install.stop();
  }
}, 300_000);

it("reads a topic on another cluster with that cluster's login, beside one of the same name at home", async () => {
  const [prefix, token_file] = [uniqueName(), join(file.dir, 'token')];
  const topic = `${prefix}.orders`;
  const source = { topic, start: 'earliest', format: 'raw', tenant_id: { field: '/to' }, type: 'paid' };
  const kafka = { brokers: [address], sasl: { mechanism: 'oauthbearer', token_file } };
  const env = { SUREHOOK_SOURCES: file.write([], [source, { ...source, name: 'abroad', kafka }]) };
  const { acls } = await needsOf({ ...env, SUREHOOK_KAFKA_PREFIX: prefix });
  const theirs = acls.filter(({ cluster }) => cluster === address);
  await grant([broker.brokers], 'User:reader', theirs);
  await admin.ensureTopics([{ name: topic, partitions: 1 }]);
  await produce(topic, { to: 'acme' });
  await produce(topic, {});

  // It becomes ready though it cannot log in there yet.
  const surehook = await startSurehook({ prefix, env });
  try {
    const { api } = surehook;
    const abroad = async () => (await api.list('/v1/sources')).find(({ name }) => name === 'abroad');
    expect(await abroad()).toMatchObject({ state: 'failing', error: expect.stringContaining(token_file) });
    const hook = receiver.at();
    await api.createEndpoint({ tenant_id: 'acme', url: hook.url });
    writeFileSync(token_file, await sign('reader', { expiry: '1h' }));
    expect(JSON.parse((await hook.requests(1))[0].body).data).toEqual({ to: 'acme' });
    await eventually(async () => expect(await abroad()).toMatchObject({ state: 'running', lag: 0 }));
    const [{ id }] = await api.list('/v1/rejected-inputs', { source: 'abroad' });
    expect((await api.post(`/v1/rejected-inputs/${id}/retry`)).body.detail).toContain('no field /to');
  } finally {
    await surehook.stop();
  }
}, 240_000);
