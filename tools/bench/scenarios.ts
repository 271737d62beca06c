import { createServer } from 'node:http';
import { KafkaClient } from '#surehook/kafka';
import { step } from '#surehook/local';
import { listen, selfSigned } from '#surehook/testing';
import type { Input } from '../load/input';
import { kafkaInput } from '../load/kafka-input';
import { Outbox } from '../load/outbox';
import { backlog } from './backlog';
import { BROKERS } from './brokers';
import { codecCosts } from './codecs';
import { idle, soak } from './endurance';
import { hops } from './hops';
import { storeMonth } from './month';
import { NEIGHBOURS } from './neighbours';
import { ORDER } from './order';
import { pull } from './pull';
import { timeQueries, withTags } from './queries';
import { type Context, type Result, Rig, type Setup } from './rig';
import { stages } from './stages';
import { storage } from './storage';

export type Scenario = (context: Context) => Promise<Result[]>;

/** Marks a rate as comparable with the ceiling's; `withShares` fills in the share. */
const comparable = (result: Result): Result => ({ ...result, share: NaN });

const singles = (rig: Rig, name: string, events: number): Promise<Result> =>
  rig.measure(name, () => rig.traffic.flood({ events, clients: 128 }));

const batches = (rig: Rig, name: string, events: number, input?: Input): Promise<Result> =>
  rig.measure(name, () => rig.traffic.flood({ events, clients: 8, each: 100, input })).then(comparable);

const latency = (rig: Rig, name: string, seconds: number, input?: Input): Promise<Result> =>
  rig.measure(name, () => rig.traffic.steady(100, seconds, input));

function throughput(context: Context, name: string, setup: Setup = {}): Promise<Result[]> {
  const isHeavier = setup.fanOut || setup.bytes;
  return Rig.run(context, setup, async (rig) => {
    const result = await singles(rig, name, context.sizes.events / (isHeavier ? 10 : 1));
    return [isHeavier ? result : comparable(result)];
  });
}

async function through({ sizes }: Context, rig: Rig, name: string, input: Input): Promise<Result[]> {
  await rig.prepare(`warming up ${name}`, () =>
    rig.traffic.flood({ events: sizes.warmUp, clients: 8, each: 10, input }),
  );
  const delays = await latency(rig, `${name} latency`, sizes.seconds, input);
  return [await batches(rig, `${name} throughput`, sizes.events, input), delays];
}

const isolation: Scenario = (context) =>
  Rig.run(context, {}, async (rig) => {
    const group = await rig.traffic.addGroup('hanging', 50, 'never');
    await rig.traffic.flood({ events: 5000, clients: 32, group });
    return [await rig.measure('isolation', () => rig.traffic.steady(50, context.sizes.seconds))];
  });

const outbox: Scenario = async (context) => {
  const table = await Outbox.create(context.stack.databaseUrl);
  const env = { SUREHOOK_SOURCES: table.sourcesFile };
  return Rig.run(context, { env }, (rig) => through(context, rig, 'outbox', table.commit)).finally(() => table.drop());
};

const kafka: Scenario = (context) =>
  Rig.run(context, {}, (rig) => {
    const client = new KafkaClient({ brokers: context.stack.brokers.split(',') });
    return through(context, rig, 'kafka', kafkaInput(client, rig.install.prefix)).finally(() => client.close());
  });

const stored: Scenario = (context) =>
  Rig.run(context, { varied: true }, async (rig) => {
    const { stored: size, events } = context.sizes;
    await withTags(rig, () =>
      rig.prepare(`storing ${size} events`, () => rig.traffic.flood({ events: size, clients: 8, each: 100 })),
    );
    return [comparable(await singles(rig, `${size} stored`, events)), await timeQueries(rig, size)];
  });

const month: Scenario = async (context) => {
  const { stored: size, tenants, events, warmUp } = context.sizes;
  const measure = async (rig: Rig, name: string): Promise<Result> => comparable(await singles(rig, name, events));
  const empty = await Rig.run(context, { varied: true }, (rig) => measure(rig, 'empty'));
  return Rig.run(context, { varied: true }, async (rig) => {
    const server = rig.install.service();
    await server.terminate();
    await step(`  storing ${size} events`, () => storeMonth(rig.install, size, tenants));
    await server.start();
    await rig.prepare('warming up', () => rig.traffic.flood({ events: warmUp, clients: 32 }));
    return [empty, await measure(rig, 'a month stored'), await timeQueries(rig, 1_000_000)];
  });
};

const https: Scenario = (context) => {
  const certificate = selfSigned();
  return throughput(context, 'https', { certificate, env: { SUREHOOK_EGRESS_CA: certificate.cert } });
};

const tracing: Scenario = async (context) => {
  let answers = true;
  const collector = createServer((request, response) => request.resume().on('end', () => answers && response.end()));
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${await listen(collector)}` };
  const live = await throughput(context, 'tracing on', { env });
  answers = false;
  const dead = await throughput(context, 'dead collector', { env });
  collector.close().closeAllConnections();
  return [...live, ...dead];
};

/** What Surehook's own Kafka codecs save against kafkajs's, as a share of all that Node spends on a delivery. */
const codecs: Scenario = async (context) => {
  const whole = await Rig.run(context, {}, (rig) =>
    rig.measure('codecs', () => rig.traffic.flood({ events: context.sizes.events, clients: 8, each: 100 })),
  );
  const details = Object.entries(await codecCosts()).map(([name, { ours, kafkajs }]) => {
    const saved_percent = whole.cpu_us && Math.round((100 * (kafkajs - ours)) / whole.cpu_us.node);
    return [name, { ours_us: +ours.toFixed(1), kafkajs_us: +kafkajs.toFixed(1), saved_percent }];
  });
  return [{ ...whole, details: Object.fromEntries(details) }];
};

/** It reads a number, and searches the invoice's lines. */
const FILTER = { type: { $startsWith: 'invoice.' }, data: { bench_n: { $gte: 0 }, lines: { cents: { $gte: 100 } } } };

const TRANSFORMATION = `function handler(webhook) {
  webhook.payload = { kind: webhook.eventType, invoice: webhook.payload.data };
  return webhook;
}`;

export const SCENARIOS: Record<string, Scenario> = {
  throughput: (context) => throughput(context, 'throughput'),
  batch: (context) => Rig.run(context, {}, async (rig) => [await batches(rig, 'batch', context.sizes.events)]),
  batched: (context) =>
    Rig.run(context, { batch: { max_events: 100, max_wait: '5s' } }, async (rig) => [
      await batches(rig, 'batched', context.sizes.events),
    ]),
  latency: (context) => Rig.run(context, {}, async (rig) => [await latency(rig, 'latency', context.sizes.seconds)]),
  isolation,
  ...NEIGHBOURS,
  ...ORDER,
  ...BROKERS,
  pull,
  outbox,
  kafka,
  'fan-out': (context) => throughput(context, 'fan-out 10', { fanOut: 10 }),
  large: (context) => throughput(context, '100 KiB', { bytes: 100 * 1024 }),
  transformed: (context) => throughput(context, 'transformed', { transformation: TRANSFORMATION }),
  filtered: (context) => throughput(context, 'filtered', { filter: FILTER }),
  https,
  tenants: (context) => throughput(context, `${context.sizes.tenants} tenants`, { tenants: context.sizes.tenants }),
  tracing,
  stages,
  hops,
  codecs,
  idle,
  backlog,
  storage,
  // Storing the events is most of the work, so one run gives both figures.
  stored,
  query: stored,
  month,
  soak,
};
