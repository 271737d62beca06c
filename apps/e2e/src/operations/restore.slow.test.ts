// eslint-disable-next-line no-restricted-imports -- it stands in for an operator's tool, which moves a group's offsets
import { Kafka as KafkaJs, logLevel } from 'kafkajs';
import { join } from 'node:path';
import { KafkaClient } from '#surehook/kafka';
import {
  createDatabase,
  createInstall,
  dumpDatabase,
  eventually,
  restoreDatabase,
  sharedKafkaBrokers,
  sharedPostgresUrl,
  startReceiver,
  startSurehook,
  uniqueName,
} from '#surehook/testing';
import { allReach, idsAt } from '../failover/site';
import { insertRows, SourcesFile, standardTable } from '../outbox-fixtures';

const brokers = sharedKafkaBrokers().split(',');
const stops = [];
afterEach(async () => {
  for (const stop of stops.splice(0).reverse()) await stop();
});

/** An install with every input, a dump of it, and an event by each input on both sides of that dump. */
async function backedUp() {
  const [prefix, receiver, application, files] = [
    uniqueName(),
    await startReceiver(),
    await createDatabase(),
    new SourcesFile(),
  ];
  const [kafka, admin] = [new KafkaClient({ brokers }), new KafkaJs({ brokers, logLevel: logLevel.NOTHING }).admin()];
  stops.push(() =>
    Promise.all([receiver.close(), application.drop(), files.remove(), kafka.close(), admin.disconnect()]),
  );
  const [events, orders, dump] = [`${prefix}.events`, `${prefix}.orders`, join(files.dir, 'dump.sql')];
  await admin.createTopics({ topics: [{ topic: orders }] });
  await application.sql(standardTable('outbox'));
  const env = {
    SUREHOOK_RETRY_SCHEDULE: Array(200).fill('1s').join(),
    SUREHOOK_REPAIR_INTERVAL: '1s',
    SUREHOOK_SOURCES: files.write(
      [{ name: 'shop', url: application.url, table: 'outbox', tenant_id: 'acme' }],
      [{ topic: orders, start: 'earliest', format: 'surehook' }],
    ),
  };
  const original = await startSurehook({ prefix, env });
  stops.push(() => original.stop());
  const hook = receiver.at();
  await original.api.createEndpoint({ tenant_id: 'acme', url: hook.url });

  const producer = kafka.producer();
  async function sendByEachInput(when) {
    const event = (input) => ({ tenant_id: 'acme', id: `${when}-${input}`, type: 'order.paid', data: {} });
    await original.api.publish(event('http'));
    await producer.send([
      { topic: events, key: 'acme', value: JSON.stringify(event('events')) },
      { topic: orders, key: 'acme', value: JSON.stringify(event('topic')) },
    ]);
    await application.sql(insertRows('outbox', `${when}-outbox`, 1));
    const ids = ['events', 'http', 'outbox1', 'topic'].map((input) => `${when}-${input}`);
    await allReach(hook, ids);
    return ids;
  }
  const began = Date.now();
  await sendByEachInput('before');
  await audited(original, { succeeded: 4 });
  hook.answerWith(500);
  await original.api.publish({ tenant_id: 'acme', id: 'failing' });
  await eventually(async () => {
    expect(await original.api.list('/v1/events/failing/deliveries')).toMatchObject([{ last_status_code: 500 }]);
  });
  await dumpDatabase(original.database.url, dump);
  const after = await sendByEachInput('after');
  await original.service().terminate();
  hook.answerWith(204).received.length = 0;

  return {
    original,
    application,
    hook,
    after,
    restore: ({ database }) => restoreDatabase(sharedPostgresUrl(), database.name, dump),

    async another(prefix = undefined) {
      const { SUREHOOK_ENCRYPTION_KEYS } = original.env;
      const install = await createInstall({ prefix, env: { ...env, SUREHOOK_ENCRYPTION_KEYS } });
      stops.push(() => install.stop());
      return install;
    },

    /** What `kafka-consumer-groups.sh --reset-offsets --to-datetime` does. */
    async rewindIngest() {
      for (const [group, topic] of [
        ['ingest', events],
        [`ingest.${orders}`, orders],
      ]) {
        const partitions = await admin.fetchTopicOffsetsByTimestamp(topic, began);
        await eventually(() => admin.setOffsets({ groupId: `${prefix}.${group}`, topic, partitions }));
      }
    },
  };
}

const audited = ({ api }, counts) =>
  eventually(async () => expect(await api.ok('GET', '/v1/audit')).toMatchObject({ pending: 0, missing: 0, ...counts }));

it.each(['the same', 'another'])(
  'brings back every event in a database of %s name, under the same prefix',
  async (name) => {
    const { original, hook, after, restore, another, rewindIngest } = await backedUp();
    const restored = name === 'another' ? await another(original.prefix) : original;
    await restore(restored);
    await rewindIngest();
    await restored.start();
    await restored.api.publish({ tenant_id: 'acme', id: 'after-http' });

    await audited(restored, { owed: 9, succeeded: 9 });
    expect(idsAt(hook)).toEqual([...after, 'failing']);
    expect(await restored.cli('rebuild')).toMatchObject({ code: 0 });
    await audited(restored, { owed: 9, succeeded: 9 });
  },
  300_000,
);

it('delivers what was pending under a new prefix too, and reads a topic and an outbox again', async () => {
  const { application, hook, restore, another } = await backedUp();
  const restored = await another();
  await restore(restored);
  await application.sql('UPDATE outbox SET dispatched_at = NULL');
  expect(await restored.cli('outbox', 'drop', 'shop')).toMatchObject({ code: 0 });
  await restored.start();

  await audited(restored, { owed: 7, succeeded: 7 });
  expect(idsAt(hook)).toEqual(['after-outbox1', 'after-topic', 'failing']);
}, 300_000);
