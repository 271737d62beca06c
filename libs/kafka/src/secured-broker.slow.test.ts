import { freePort, LocalKafka } from '#surehook/local';
import { log } from '#surehook/runtime';
import { eventually, selfSigned } from '#surehook/testing';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Playground } from '../test/playground';
import { KafkaClient } from './kafka-client';
import { jaas, securedListeners } from '../test/secured-listeners';

const dir = mkdtempSync(join(tmpdir(), 'surehook-secured-'));
const sasl = { mechanism: 'plain', username: 'surehook', password: 'pass word' };
let broker, cert, key, saslAddress, tlsAddress;
log.level = 'silent';

beforeAll(async () => {
  ({ cert, key } = await selfSigned());
  [saslAddress, tlsAddress] = [`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`];
  broker = await LocalKafka.start({
    dir,
    listeners: [`SASL_SSL://${saslAddress}`, `SSL://${tlsAddress}`],
    properties: {
      ...securedListeners(dir, { cert, key }),
      'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
      'listener.name.sasl_ssl.plain.sasl.jaas.config': jaas('plain.PlainLoginModule', 'user_surehook="pass word"'),
    },
    formatArguments: [256, 512].map((bits) => `--add-scram=SCRAM-SHA-${bits}=[name=surehook,password=scram]`),
  });
});

afterAll(async () => {
  await broker?.kill();
  rmSync(dir, { recursive: true, force: true });
});

async function inPlayground(access, test) {
  const kafka = new Playground(access);
  await test(kafka, await kafka.topic()).finally(() => kafka.close());
}

it.each([
  ['SASL PLAIN', () => ({ brokers: [saslAddress], tls: { ca: cert }, sasl })],
  ...['scram-sha-256', 'scram-sha-512'].map((mechanism) => [
    mechanism,
    () => ({ brokers: [saslAddress], tls: { ca: cert }, sasl: { ...sasl, mechanism, password: 'scram' } }),
  ]),
  ['a client certificate', () => ({ brokers: [tlsAddress], tls: { ca: cert, cert, key } })],
])('produces and consumes over TLS with %s', (_, access) =>
  inPlayground(access(), async (kafka, topic) => {
    await kafka.send(topic, ['a']);
    await kafka.consume(topic).gets(['a']);
  }),
);

it.each([
  [
    'a wrong password',
    () => ({ tls: { ca: cert }, sasl: { ...sasl, password: 'no' } }),
    /Invalid username or password/,
  ],
  ['an unknown CA', () => ({ tls: {}, sasl }), /self.signed certificate/],
  ['no TLS', () => ({ sasl }), /closed the connection.*TLS/],
  ['no SASL', () => ({ tls: { ca: cert } }), /closed the connection.*SASL/],
])('names the cause with %s', async (_, security, cause) => {
  const client = new KafkaClient({ brokers: [saslAddress], ...security() });
  await expect(client.describeCluster().finally(() => client.close())).rejects.toThrow(cause);
});

it('gives up its partitions when cut off, and carries on when the broker returns', () =>
  inPlayground({ brokers: [saslAddress], tls: { ca: cert }, sasl }, async (kafka, topic) => {
    const reader = kafka.consume(topic, { sessionTimeoutMs: 3000 });
    await kafka.send(topic, ['before']);
    await kafka.commits(topic, 1);

    await broker.kill();
    const sent = kafka.send(topic, ['during']);
    await eventually(() => reader.records[0].partition.revoked.aborted);
    await eventually(() => expect(reader.consumer.problem).toMatch(saslAddress));

    await broker.start();
    await sent;
    await reader.gets(['before', 'during']);
    await eventually(() => reader.consumer.problem === undefined);
  }));
