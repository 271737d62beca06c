import { Child, LocalKafka, PACKAGE_ROOT, resolveJars } from '#surehook/local';
import { log } from '#surehook/runtime';
import { eventually, startReceiver, startSurehook } from '#surehook/testing';
import { mkdtempSync, rmSync, statSync, truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CODECS } from '../test/batches';
import { metric, numbers, Playground } from '../test/playground';
import { Link } from './cluster/link';

log.level = 'silent';

describe.each(['kafka-3.9', 'kafka'])('the broker of infra/%s', (folder) => {
  const pom = join(PACKAGE_ROOT, 'infra', folder, 'pom.xml');
  const dir = mkdtempSync(join(tmpdir(), 'surehook-versions-'));
  let broker, kafka;

  beforeAll(async () => {
    broker = await LocalKafka.start({ dir, pom, heap: '256m', properties: { 'quota.window.num': 3 } });
    kafka = new Playground({ brokers: [broker.brokers] });
  }, 600_000);

  afterAll(async () => {
    await kafka?.close().finally(() => broker.kill());
    rmSync(dir, { recursive: true, force: true });
  });

  it('carries an event from a topic to its endpoint, with a retry', async () => {
    const receiver = await startReceiver();
    const surehook = await startSurehook({ brokers: broker.brokers, env: { SUREHOOK_RETRY_SCHEDULE: '1s' } });
    try {
      const hook = receiver.at().answerWith(500, 204);
      await surehook.api.createEndpoint({ tenant_id: 'acme', url: hook.url });
      await kafka.send(`${surehook.prefix}.events`, ['{"tenant_id":"acme","type":"paid","id":"e1","data":1}']);
      expect((await hook.requests(2)).map(({ headers }) => headers['webhook-id'])).toEqual(['e1', 'e1']);
    } finally {
      await Promise.all([surehook.stop(), receiver.close()]);
    }
  }, 300_000);

  it.each(CODECS)('reads %s', async (codec) => {
    const topic = await kafka.topic({ config: { 'compression.type': codec } });
    const values = numbers(300).map((number) => number.padEnd(1000, 'abc'));
    await kafka.send(topic, values);
    await kafka.consume(topic).gets(values);
  });

  it('reads all of a topic that is made again', async () => {
    const topic = await kafka.topic();
    const reader = kafka.consume(topic, { start: 'latest' });
    await reader.owns(1);
    await kafka.send(topic, ['a']);
    await reader.gets(['a']);
    await kafka.makeAgain(topic);
    await kafka.send(topic, ['b', 'c']);
    await reader.gets(['a', 'b', 'c']);
  });

  // A known gap, which docs/kafka.md states: on 3.9, this truncation of a lone broker goes unnoticed.
  if (folder === 'kafka') {
    it('resumes where the logs part after a truncation, running or stopped, and however long the new log is', async () => {
      const topics = [await kafka.topic(), await kafka.topic(), await kafka.topic()];
      const [running, shorter, longer] = topics;
      const logOf = (topic) => join(dir, '1', 'data', `${topic}-0`, `${'0'.repeat(20)}.log`);
      const [readers, sizes] = [[], []];
      for (const topic of topics) {
        await kafka.send(topic, ['history']);
        readers.push(kafka.consume(topic, { start: 'latest', sessionTimeoutMs: 120_000 }));
        await readers.at(-1).owns(1);
        await kafka.send(topic, ['kept']);
        sizes.push(statSync(logOf(topic)).size);
        await kafka.send(topic, ['lost', 'lost']);
        await kafka.commits(topic, 4);
      }
      await Promise.all(readers.slice(1).map(({ consumer }) => consumer.close()));

      await broker.kill();
      topics.forEach((topic, index) => truncateSync(logOf(topic), sizes[index]));
      await broker.start();
      await Promise.all([kafka.send(running, numbers(5)), kafka.send(shorter, ['0']), kafka.send(longer, numbers(5))]);

      await readers[0].gets(['kept', 'lost', 'lost', ...numbers(5)]);
      await kafka.consume(shorter, { start: 'latest' }).gets(['0']);
      await kafka.consume(longer, { start: 'latest' }).gets(numbers(5));
      for (const topic of topics) expect(await metric('surehook_kafka_offset_resets_total', topic)).toBe(1);
    }, 300_000);
  }

  it('reads a whole topic under a quota', async () => {
    const topic = await kafka.topic();
    for (let sends = 0; sends < 10; sends++) await kafka.send(topic, ['x'.repeat(50_000)]);
    const quota = ['--alter', '--add-config', 'consumer_byte_rate=100000', '--client', 'surehook'];
    // Later versions keep this tool in another jar.
    const tools = await resolveJars(join(PACKAGE_ROOT, 'infra/kafka-3.9/pom.xml'));
    const command = ['-cp', tools, 'kafka.admin.ConfigCommand', '--bootstrap-server', broker.brokers];
    await new Child('java', [...command, ...quota], {}).succeeded();

    const send = jest.spyOn(Link.prototype, 'send');
    await eventually(async () => {
      send.mockClear();
      expect(await kafka.stored(topic)).toHaveLength(10);
      const answers = send.mock.results.map(({ value }) => value.catch(() => ({})));
      return (await Promise.all(answers)).some(({ clientSideThrottleTime }) => clientSideThrottleTime > 0);
    }).finally(() => send.mockRestore());
  }, 300_000);
});
