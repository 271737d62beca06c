import { sharedKafkaBrokers, uniqueName } from '#surehook/testing';
import { Cluster } from './cluster/cluster';
import { KafkaClient } from './kafka-client';

const kafka = new KafkaClient({ brokers: sharedKafkaBrokers().split(',') });
afterAll(() => kafka.close());

/** A lone broker answers so for a moment after a pause, until its controller has taken it back. */
function listNoBrokerOnce() {
  const { metadata } = Cluster.prototype;
  const spy = jest.spyOn(Cluster.prototype, 'metadata').mockImplementationOnce(async function (topics) {
    spy.mockRestore();
    return { ...(await metadata.call(this, topics)), brokers: [], controllerId: -1 };
  });
}

it('waits for a broker to be listed before it creates or deletes a topic', async () => {
  const name = uniqueName();
  listNoBrokerOnce();
  await kafka.ensureTopics([{ name, partitions: 1 }]);
  expect((await kafka.describeTopic(name)).partitions).toMatchObject([{ replicas: 1 }]);
  listNoBrokerOnce();
  await expect(kafka.deleteTopics([name])).resolves.toBeUndefined();
});
