import { Consumer, KafkaClient } from '#surehook/kafka';
import { installPrograms, LocalRabbitMq, RABBITMQ } from '#surehook/local';
import { uniqueName } from '#surehook/testing';
import { connect } from 'amqplib';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Context, type Result, Rig, type Setup } from './rig';
import type { Scenario } from './scenarios';
import type { OnRequest, Sink } from './sink';

/** All endpoints share one topic or queue, so each names itself in this header. */
const ROUTE = 'bench-route';

/** As much of a request's head as `Traffic` reads. */
const headOf = (headers: Record<string, unknown>): string =>
  `POST /${headers[ROUTE]} \r\nwebhook-id: ${headers['webhook-id']}\r\n`;

/** A topic on the broker that Surehook itself uses, since a second JVM would only take more of the cores. */
async function kafkaSink(address: string, onRequest: OnRequest): Promise<Sink> {
  const [topic, access] = [uniqueName(), { brokers: address.split(',') }];
  const client = new KafkaClient(access);
  await client.ensureTopics([{ name: topic, partitions: 3 }]);
  const subscription = { group: topic, topics: [topic], pace: 'relaxed' as const };
  const consumer = new Consumer({ ...access, sessionTimeoutMs: 30_000 }, topic, subscription, async (records) => {
    for (const { headers, value } of records) onRequest(headOf(headers), value!);
  });
  const url = `kafka://${access.brokers[0]}/${topic}`;
  return {
    endpoint: (route) => ({ destination: 'kafka', url, headers: { [ROUTE]: String(route) } }),
    async close() {
      await consumer.close();
      await client.deleteTopics([topic]).finally(() => client.close());
    },
  };
}

/** A durable queue, on a server of its own. */
async function rabbitMqSink(onRequest: OnRequest): Promise<Sink> {
  const dir = mkdtempSync(join(tmpdir(), 'surehook-rabbitmq-'));
  const server = await LocalRabbitMq.start({ dir, settings: { default_user: 'bench', default_pass: 'bench' } });
  const url = `amqp://bench:bench@127.0.0.1:${server.port}`;
  const reader = await connect(url);
  const channel = await reader.createChannel();
  await channel.assertQueue('bench', { durable: true });
  await channel.bindQueue('bench', 'amq.fanout', '');
  await channel.consume('bench', (message) => onRequest(headOf(message!.properties.headers!), message!.content), {
    noAck: true,
  });
  return {
    endpoint: (route) => ({
      destination: 'rabbitmq',
      url,
      options: { exchange: 'amq.fanout' },
      headers: { [ROUTE]: String(route) },
    }),
    async close() {
      await reader.close();
      await server.kill();
      rmSync(dir, { recursive: true });
    },
  };
}

/** `throughput` over HTTP, and straight after it to the broker, so that the two rates can be compared. */
async function besideHttp(context: Context, name: string, sink: Setup['sink']): Promise<Result[]> {
  const run = (label: string, setup: Setup): Promise<Result> =>
    Rig.run(context, setup, (rig) =>
      rig.measure(label, () => rig.traffic.flood({ events: context.sizes.events, clients: 128 })),
    );
  const [http, broker] = [await run(`to http, beside ${name}`, {}), await run(`to ${name}`, { sink })];
  const percent_of_http = Math.round((100 * broker.per_second!) / http.per_second!);
  return [http, { ...broker, details: { percent_of_http } }];
}

export const BROKERS: Record<string, Scenario> = {
  'to-kafka': (context) => besideHttp(context, 'kafka', (onRequest) => kafkaSink(context.stack.brokers, onRequest)),
  async 'to-rabbitmq'(context) {
    await installPrograms([RABBITMQ]);
    return besideHttp(context, 'rabbitmq', rabbitMqSink);
  },
};
