import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import type { GenericContainer } from 'testcontainers';
import { POSTGRES_SETTINGS } from './postgres';
import { step } from './progress';
import type { Stack } from './stack';

export function dockerAnswers(): boolean {
  return spawnSync('docker', ['info'], { stdio: 'ignore', timeout: 20_000 }).status === 0;
}

/** Testcontainers publishes ports on every interface, and has no option to say otherwise. */
export function onLoopback<T extends GenericContainer>(container: T): T {
  // Kafka's container binds its port anew in this hook, so ours must be the last word.
  const prepare = container['beforeContainerCreated']?.bind(container);
  container['beforeContainerCreated'] = async (): Promise<void> => {
    await prepare?.();
    const bindings: { HostIp?: string }[][] = Object.values(container['hostConfig'].PortBindings);
    for (const binding of bindings.flat()) binding.HostIp = '127.0.0.1';
  };
  return container;
}

/** With a password the data is kept, in volumes named after it: a new data directory gets new ones. */
export async function startContainers(password?: string): Promise<Stack> {
  const { PostgreSqlContainer } = await import('@testcontainers/postgresql');
  const { KafkaContainer } = await import('@testcontainers/kafka');
  const settings = Object.entries({ ...POSTGRES_SETTINGS, listen_addresses: '*' })
    // The image's own set-up connects through the socket.
    .filter(([name]) => name !== 'unix_socket_directories')
    .map(([name, value]) => `--${name}=${value}`);
  const postgresImage = new PostgreSqlContainer('postgres:17').withCommand(['postgres', ...settings]);
  const kafkaImage = new KafkaContainer('confluentinc/cp-kafka:8.0.0').withEnvironment({
    KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false',
    KAFKA_GROUP_MIN_SESSION_TIMEOUT_MS: '1000',
    KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: '1',
  });
  if (password) {
    const name = `surehook-${createHash('sha256').update(password).digest('hex').slice(0, 12)}`;
    postgresImage.withPassword(password);
    postgresImage.withBindMounts([{ source: `${name}-postgres`, target: '/var/lib/postgresql/data' }]);
    kafkaImage.withBindMounts([{ source: `${name}-kafka`, target: '/var/lib/kafka/data' }]);
  }
  const [postgres, kafka] = await Promise.all([
    step('Starting Postgres in a container', () => onLoopback(postgresImage).start()),
    step('Starting Kafka in a container', () => onLoopback(kafkaImage).start()),
  ]);
  return {
    databaseUrl: postgres.getConnectionUri(),
    brokers: `${kafka.getHost()}:${kafka.getMappedPort(9093)}`,
    servers: [],
    stop: async () => void (await Promise.all([postgres.stop({ timeout: 20_000 }), kafka.stop({ timeout: 20_000 })])),
  };
}
