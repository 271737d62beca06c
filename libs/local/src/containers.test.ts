import { KafkaContainer } from '@testcontainers/kafka';
import { PostgreSqlContainer } from '@testcontainers/postgresql';
import { onLoopback } from './containers';

it.each([
  ['Kafka', new KafkaContainer('confluentinc/cp-kafka:8.0.0')],
  ['Postgres', new PostgreSqlContainer('postgres:17')],
])('asks Docker to publish the port of %s on loopback alone', async (_, container) => {
  // The last step of `start` before it sends `hostConfig` to Docker.
  await onLoopback(container).beforeContainerCreated();
  expect(Object.values(container.hostConfig.PortBindings)).toEqual([[{ HostIp: '127.0.0.1', HostPort: '0' }]]);
});
