import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { KafkaClient } from '#surehook/kafka';
import { LocalKafka, step } from '#surehook/local';
import { log } from '#surehook/runtime';
import { createDatabase, createInstall, type Install, ReplicatedPostgres, SERVICES, TcpProxy } from '#surehook/testing';
import { Outbox } from '../load/outbox';
import { buildRelease } from '../release/build-release';

/** Everything that a fault can hit. Surehook reaches Postgres and each broker through a proxy. */
export interface World {
  install: Install;
  postgres: ReplicatedPostgres;
  kafka: LocalKafka;
  kafkaClient: KafkaClient;
  outbox: Outbox;
  /** Postgres's, then each broker's. */
  proxies: TcpProxy[];
  stop(): Promise<void>;
}

const FAST_TIME = {
  SUREHOOK_RETRY_SCHEDULE: '1s,2s,4s',
  SUREHOOK_TIMEOUT: '5s',
  SUREHOOK_REPAIR_INTERVAL: '5s',
  SUREHOOK_SHUTDOWN_GRACE: '2s',
};

export interface WorldOptions {
  /** One broker and two copies of `serve all`, in place of three brokers and two copies of each service. */
  small?: boolean;
  processes?: string;
  /** In seconds. Without it, no event grows old during a run. */
  retention?: number;
  /** The release to start with, in place of this checkout. */
  upgrade?: string;
}

export async function startWorld({ small, processes = '1', retention, upgrade }: WorldOptions): Promise<World> {
  const release = upgrade ? await step(`Building ${upgrade}`, () => buildRelease(upgrade)) : undefined;
  const dir = mkdtempSync(join(tmpdir(), 'surehook-chaos-'));
  const proxies: TcpProxy[] = [];
  const proxyTo = async (port: number): Promise<TcpProxy> => proxies[proxies.push(await TcpProxy.start(port)) - 1]!;

  const postgres = await step('Starting Postgres', () => ReplicatedPostgres.start());
  proxies.push(postgres.front);
  const kafka = await step('Starting Kafka', () =>
    LocalKafka.start({
      dir: join(dir, 'kafka'),
      size: small ? 1 : 3,
      // A broker that returns takes its partitions back soon, which is one more leader change.
      properties: { 'leader.imbalance.check.interval.seconds': 10 },
      via: async (port) => (await proxyTo(port)).port,
    }),
  );

  const database = await createDatabase(postgres.url);
  const outbox = await Outbox.create(postgres.url);
  const env = {
    ...FAST_TIME,
    SUREHOOK_PROCESSES: processes,
    SUREHOOK_RETENTION: retention ? `${retention}s` : undefined,
    SUREHOOK_SOURCES: outbox.sourcesFile,
    SUREHOOK_KAFKA_PARTITIONS: small ? '2' : '6',
  };
  const install = await createInstall({ database, brokers: kafka.brokers, env });
  install.checkout = release;
  const services = small ? ['all'] : SERVICES;
  await step('Starting Surehook', () => install.start([...services, ...services]));

  // Our own producer would report each outage that we cause.
  log.level = 'silent';
  const kafkaClient = new KafkaClient({ brokers: kafka.brokers.split(',') });
  const stop = async (): Promise<void> => {
    try {
      postgres.front.restore();
      await kafkaClient.close();
      await install.stop();
      await outbox.drop();
    } finally {
      await Promise.all([postgres.stop(), kafka.kill(), ...proxies.map((proxy) => proxy.close())]);
      rmSync(dir, { recursive: true });
    }
  };
  return { install, postgres, kafka, kafkaClient, outbox, proxies, stop };
}
