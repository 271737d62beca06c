import { log } from '#surehook/runtime';
import { eventually, sharedKafkaBrokers } from '#surehook/testing';
import Broker from 'kafkajs/src/broker';
import Connection from 'kafkajs/src/network/connection';
import { Playground } from '../test/playground';

// A real broker, of whose versions the client is told only those that Event Hubs lists for these three.
const LATEST = { 0: 5, 1: 6, 3: 5 };
const { apiVersions } = Broker.prototype;
jest.spyOn(Broker.prototype, 'apiVersions').mockImplementation(async function () {
  const offered = await apiVersions.call(this);
  for (const [key, maxVersion] of Object.entries(LATEST)) offered[key] = { minVersion: 0, maxVersion };
  return offered;
});
const sent = jest.spyOn(Connection.prototype, 'send');
const kafka = new Playground({ brokers: sharedKafkaBrokers().split(',') });
log.level = 'silent';
afterAll(() => kafka.close());

it('speaks the versions that the broker offers, and notices a deleted topic without topic ids', async () => {
  const topic = await kafka.topic();
  const reader = kafka.consume(topic, { start: 'latest' });
  await reader.owns(1);
  await kafka.send(topic, ['a']);
  await kafka.commits(topic, 1);

  await kafka.client.deleteTopics([topic]);
  await eventually(() => expect(reader.consumer.problem).toMatch('does not exist'));
  await kafka.client.ensureTopics([{ name: topic, partitions: 1 }]);
  await kafka.send(topic, ['b', 'c']);
  await reader.gets(['a', 'b', 'c']);
  expect(await kafka.stored(topic)).toHaveLength(2);

  const requests = sent.mock.calls.map(([{ request }]) => request).filter(({ apiKey }) => apiKey in LATEST);
  const spoken = new Set(requests.map(({ apiName, apiVersion }) => `${apiName} ${apiVersion}`));
  expect([...spoken].sort()).toEqual(['Fetch 6', 'Metadata 5', 'Produce 5']);
});
