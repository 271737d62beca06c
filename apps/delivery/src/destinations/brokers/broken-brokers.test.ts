import { parseCidr } from '#surehook/domain';
import fc from 'fast-check';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Dialer } from '../http/dialer';
import { KafkaDestination } from '../kafka/kafka-destination';
import { RabbitMqDestination } from '../rabbitmq/rabbitmq-destination';
import { BrokerConnections } from './broker-connections';

const int = (bytes) => (value) => {
  const buffer = Buffer.alloc(bytes);
  buffer.writeIntBE(value, 0, bytes);
  return buffer;
};
const [int8, int16, int32] = [1, 2, 4].map(int);
const join = (...parts) => Buffer.concat(parts.flat(Infinity).map((part) => Buffer.from(part)));
const sized = (size, ...parts) => join(size(join(parts).length), parts);

/** Sends one message to a server that meets the nth thing that it is sent with the nth of `answers`. */
async function outcomeFrom(kind, answers, { auth = undefined, timeoutMs = 20_000, bytes = 100 } = {}) {
  const sockets = [];
  const server = createServer((socket) => {
    const left = [...answers];
    sockets.push(socket.on('error', () => undefined));
    socket.on('data', (request) => {
      const answer = left.shift();
      if (answer) socket.write(typeof answer === 'function' ? answer(request, socket) : answer);
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `${kind}://127.0.0.1:${server.address().port}`;
  const target = {
    id: 'ep_1',
    tenant_id: 'acme',
    origin,
    url: `${origin}/t`,
    path: '/t',
    secrets: { auth, credentials: 'a:b' },
  };
  const message = { id: 'e', envelope: '{"type":"t","data":1}', headers: [], body: Buffer.alloc(bytes), timeoutMs };
  const connections = new BrokerConnections(new Dialer({ allow: [parseCidr('127.0.0.1')], nameServers: [] }), 1);
  const destination = new (kind === 'kafka' ? KafkaDestination : RabbitMqDestination)(connections);
  try {
    return await destination.send(message, target);
  } finally {
    for (const socket of sockets) socket.destroy();
    server.close();
  }
}

const unavailable = (error) => ({ kind: 'unavailable', error: expect.stringMatching(error) });

describe('a Kafka broker', () => {
  const reply =
    (...parts) =>
    (request) =>
      sized(int32, request.subarray(8, 12), parts);
  const offered = [
    [0, 7],
    [3, 4],
    [17, 1],
    [36, 0],
  ].map(([api, latest]) => [int16(api), int16(0), int16(latest)]);
  const versions = reply(int16(0), int32(offered.length), offered, int32(0));
  const scram = { type: 'sasl', mechanism: 'scram-sha-512', username: 'a', password: 'b' };
  const layout = (host, partitions = [[int16(0), int32(0), int32(1), int32(0), int32(0)]]) =>
    reply(
      [int32(0), int32(1), int32(1), sized(int16, host), int32(9092), int16(-1), int16(-1), int32(1)],
      [int32(1), int16(0), sized(int16, 't'), int8(0), int32(partitions.length), partitions],
    );

  it.each([
    ['announces 2 GB', [int32(2 ** 31 - 1)], /announced an answer of 2147483647 bytes/],
    ['announces a negative size', [int32(-4)], /announced an answer of -4 bytes/],
    ['answers what was not asked', [(request) => join(versions(request), versions(request))], /not asked for/],
    ['counts 30 million versions', [reply(int16(0), int32(30e6))], /does not fit the answer/],
    ['names a broker that is no address', [versions, layout('a/b@c\0')], /which is no address/],
    ['names no partition', [versions, layout('x', [])], /no leader/],
  ])('that %s fails the attempt', async (_, answers, error) => {
    expect(await outcomeFrom('kafka', answers)).toMatchObject(unavailable(error));
  });

  it('cannot have the same bytes read without end', async () => {
    const answers = [versions, reply(int16(0), int32(4), int16(-2))];
    expect(await outcomeFrom('kafka', answers, { auth: scram })).toMatchObject(
      unavailable(/length of -2 does not fit/),
    );
  });

  it('cannot have a password hashed for hours', async () => {
    const challenge = (request) => {
      const text = `r=${/,r=(.*)$/.exec(request.toString('latin1'))[1]},s=c2FsdA==,i=2000000000`;
      return reply(int16(0), int16(-1), sized(int32, text))(request);
    };
    const answers = [versions, reply(int16(0), int32(1), sized(int16, 'SCRAM-SHA-512')), challenge];
    expect(await outcomeFrom('kafka', answers, { auth: scram })).toMatchObject(
      unavailable(/^Login failed.*iterations/),
    );
  });

  it('fails the attempt with any bytes for a layout', () =>
    fc.assert(
      fc.asyncProperty(fc.uint8Array({ maxLength: 60 }), async (junk) => {
        expect((await outcomeFrom('kafka', [versions, reply(Buffer.from(junk))])).kind).not.toBe('ok');
      }),
      { seed: 19, numRuns: 40 },
    ));
});

describe('a RabbitMQ broker', () => {
  const frame = (type, channel, ...parts) => join(int8(type), int16(channel), sized(int32, parts), int8(-50));
  const method = (channel, classId, methodId, ...parts) => frame(1, channel, int16(classId), int16(methodId), parts);
  const start = (table = []) =>
    method(0, 10, 10, int8(0), int8(9), sized(int32, table), sized(int32, 'PLAIN'), sized(int32, 'en_US'));
  // Sent at once, since the client writes its two answers to `tune` in one piece or in two.
  const tune = join(method(0, 10, 30, int16(1), int32(131_072), int16(0)), method(0, 10, 41, int8(0)));
  const opening = (afterPublish) => {
    const answer = (request, socket) => {
      const has = (classId, methodId) => request.includes(join(int16(classId), int16(methodId)), 7);
      if (has(60, 40)) return afterPublish(socket);
      if (has(85, 10)) return method(1, 85, 11);
      return has(20, 10) ? method(1, 20, 11, int32(0)) : '';
    };
    return [start(), tune, ...Array(6).fill(answer)];
  };
  const ack = (tag) => method(1, 60, 80, int32(0), int32(tag), int8(0));

  it('that keeps to the protocol confirms the message', async () => {
    expect(
      await outcomeFrom(
        'amqp',
        opening(() => ack(1)),
      ),
    ).toEqual({ kind: 'ok' });
  });

  const returned = join(
    method(1, 60, 50, int16(312), int8(0), int8(0), int8(0)),
    frame(2, 1, int16(60), int16(0), int32(1), int32(0), int16(0)),
    Array(8).fill(frame(3, 1, Buffer.alloc(100_000))),
  );
  let deep = join();
  for (let depth = 0; depth < 15_000; depth++) deep = join(int8(1), 'aF', sized(int32, deep));

  it.each([
    ['announces a frame of 2 GB', [join(int8(1), int16(0), int32(2 ** 31 - 1))], /exceeds maxFrameSize/],
    ['greets twice, with tables that are nested deep', [start(), start(deep)], /^Connection failed/],
    ['confirms the two billionth message', opening(() => ack(2e9)), /confirmed a message that was not sent/],
    ['returns a body of 4 GB', opening(() => returned), /far more than it is asked for/],
  ])('that %s fails the attempt', async (_, answers, error) => {
    expect(await outcomeFrom('amqp', answers)).toMatchObject(unavailable(error));
  });

  it('cannot confirm what it has not read', async () => {
    const answers = opening((socket) => (socket.pause(), ack(1)));
    expect(await outcomeFrom('amqp', answers, { bytes: 64e6 })).toMatchObject(unavailable(/confirms without reading/));
  });
});
