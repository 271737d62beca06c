import { freePort, LocalRabbitMq } from '#surehook/local';
import { certify, TcpProxy, uniqueName } from '#surehook/testing';
import { connect as connectAmqp } from 'amqplib';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { destinationContract } from './contract';

const root = certify('Root');
const PASSWORD = 'p@ss:w/rd%';
const withPassword = (fields, password) => ({
  ...fields,
  url: Object.assign(new URL(fields.url), { username: 'acme', password: encodeURIComponent(password) }).href,
});

async function startBroker() {
  const dir = mkdtempSync(join(tmpdir(), 'surehook-rabbitmq-'));
  const file = (name, text) => (writeFileSync(join(dir, name), text), join(dir, name));
  const [own, tlsPort] = [certify('broker', { by: root }), await freePort()];
  const server = await LocalRabbitMq.start({
    dir,
    plugins: ['rabbitmq_auth_mechanism_ssl'],
    settings: {
      default_user: 'acme',
      default_pass: PASSWORD,
      default_vhost: 'shop/eu',
      max_message_size: 200_000,
      'listeners.ssl.1': `127.0.0.1:${tlsPort}`,
      'ssl_options.cacertfile': file('ca.pem', root.cert),
      'ssl_options.certfile': file('cert.pem', own.cert),
      'ssl_options.keyfile': file('key.pem', own.key),
      'ssl_options.verify': 'verify_peer',
      'ssl_options.fail_if_no_peer_cert': false,
      'auth_mechanisms.1': 'PLAIN',
      'auth_mechanisms.2': 'EXTERNAL',
      ssl_cert_login_from: 'common_name',
    },
  });
  const proxy = await TcpProxy.start(tlsPort);
  const admin = await connectAmqp({
    hostname: '127.0.0.1',
    port: server.port,
    username: 'acme',
    password: PASSWORD,
    vhost: 'shop/eu',
  });
  const channel = await admin.createChannel();

  return {
    proxy,
    channel,
    plainPort: server.port,
    withPassword,
    says: {
      refusal: /^Unroutable: the exchange \S+ has no queue for the routing key invoice.paid$/,
      slowDown: /^RabbitMQ declined the message/,
      wrongCredentials: /^Login failed: ACCESS_REFUSED/,
    },
    async inbox() {
      const [name, taken] = [uniqueName(), []];
      const bind = () => channel.bindQueue(name, name, 'invoice.*');
      const unbind = () => channel.unbindQueue(name, name, 'invoice.*');
      await channel.assertExchange(name, 'topic');
      await channel.assertQueue(name);
      await bind();
      const fields = {
        destination: 'rabbitmq',
        url: `amqps://127.0.0.1:${proxy.port}/shop%2Feu`,
        options: { exchange: name },
        tls: { ca: root.cert },
      };
      return {
        name,
        fields: withPassword(fields, PASSWORD),
        async read() {
          for (let message; (message = await channel.get(name, { noAck: true }));) {
            taken.push({ ...message.fields, ...message.properties, body: String(message.content) });
          }
          return taken;
        },
        refuse: () => unbind().then(() => bind),
        async slowDown() {
          await unbind();
          await channel.assertQueue(`${name}-full`, { maxLength: 0, arguments: { 'x-overflow': 'reject-publish' } });
          await channel.bindQueue(`${name}-full`, name, '#');
          return () => bind().then(() => channel.deleteQueue(`${name}-full`));
        },
      };
    },
    async stop() {
      await Promise.all([admin.close(), proxy.close()]);
      await server.kill();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}

const stage = destinationContract(startBroker);
const { connect, failure, arrivals } = stage;

describe('RabbitMQ', () => {
  it.concurrent("routes a persistent message by the event's type, and keeps the password out of it", async () => {
    const { inbox, publish, endpoint } = await connect();
    const { id } = await publish();
    const [message] = await arrivals(inbox, 1);
    expect(message).toMatchObject({
      routingKey: 'invoice.paid',
      type: 'invoice.paid',
      messageId: id,
      deliveryMode: 2,
      contentType: 'application/json',
    });
    expect(message.headers).not.toHaveProperty('authorization');
    expect(endpoint).toMatchObject({
      url: `amqps://127.0.0.1:${stage.far.proxy.port}/shop%2Feu`,
      has_credentials: true,
    });
  });

  it.concurrent('fails only the unroutable ones of the messages that are in flight together', async () => {
    const { inbox, tenant_id, delivery } = await connect();
    const events = Array.from({ length: 20 }, (_, n) => ({
      tenant_id,
      type: n % 4 ? 'invoice.paid' : 'order.shipped',
      data: {},
    }));
    const { data } = await stage.surehook.api.ok('POST', '/v1/events/batch', { events });
    for (const [n, event] of data.entries()) {
      await delivery(
        event,
        n % 4 ? { status: 'succeeded', attempt_count: 1 } : { last_error: expect.stringMatching(/^Unroutable/) },
      );
    }
    await arrivals(inbox, 15);
  });

  it.concurrent('uses the default exchange if none is given, here with no TLS', async () => {
    const { inbox, publish } = await connect(({ url }) => ({
      destination: 'rabbitmq',
      url: url.replace('amqps', 'amqp').replace(/:\d+\//, `:${stage.far.plainPort}/`),
    }));
    await publish({ type: inbox.name });
    expect(await arrivals(inbox, 1)).toMatchObject([{ exchange: '' }]);
  });

  it.concurrent('logs in with a client certificate alone', async () => {
    const tls = { ...certify('acme', { by: root }), ca: root.cert };
    const { inbox, publish } = await connect((fields) => ({
      ...fields,
      url: fields.url.replace(/\/\/.*@/, '//'),
      tls,
    }));
    await publish();
    await arrivals(inbox, 1);
  });

  it.concurrent.each([
    [
      'no such exchange',
      (fields) => ({ ...fields, options: { exchange: 'none' } }),
      /^RabbitMQ refused it: NOT_FOUND - no exchange 'none'/,
    ],
    [
      'no such virtual host',
      (fields) => ({ ...fields, url: `${fields.url}2` }),
      /^Login failed: the virtual host does not exist/,
    ],
    [
      'an unknown CA',
      (fields) => ({ ...fields, tls: null }),
      /^TLS handshake failed: the certificate comes from an unknown authority/,
    ],
  ])('names the cause with %s', async (_, settings, error) => {
    const owner = await connect(settings);
    expect((await failure(owner, await owner.publish(), error)).status).toBe('pending');
    await stage.surehook.api.ok('DELETE', owner.path);
  });

  it.concurrent('gives up at once on a body or a type that is too large, and on no other', async () => {
    const { publishMany, publish, delivery } = await connect();
    const events = await publishMany(6, (n) => ({ filler: 'x'.repeat(n === 2 ? 210_000 : 10) }));
    const dead = (error) => ({ status: 'dead', reason: 'client_error', last_error: expect.stringMatching(error) });
    await delivery(
      events[2],
      dead(/^The body is too large: it has 210\d{3} bytes, and the broker takes at most 200000$/),
    );
    for (const event of events.toSpliced(2, 1)) await delivery(event, { status: 'succeeded' });
    await delivery(await publish({ type: 'é'.repeat(200) }), dead(/too large for a routing key/));
  });
});
