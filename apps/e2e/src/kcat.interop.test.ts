import { KafkaClient } from '#surehook/kafka';
import { Child } from '#surehook/local';
import { eventually, startReceiver, startSurehook, uniqueName } from '#surehook/testing';

// kcat is built on librdkafka, as are most clients outside Java.

let surehook, receiver, kafka, topic;

beforeAll(async () => {
  [surehook, receiver] = await Promise.all([startSurehook(), startReceiver()]);
  kafka = new KafkaClient({ brokers: surehook.brokers.split(',') });
  topic = `${surehook.prefix}.events`;
});
afterAll(() => Promise.all([surehook?.stop(), receiver?.close(), kafka?.close()]));

const kcat = (...flags) => new Child('kcat', ['-P', '-b', surehook.brokers, '-t', topic, '-p', '0', ...flags]);

async function produce(input, ...flags) {
  const child = kcat(...flags);
  child.process.stdin.end(input);
  await child.succeeded();
  return child.output;
}

async function subscriber() {
  const [tenant_id, hook] = [uniqueName(), receiver.at()];
  await surehook.api.createEndpoint({ tenant_id, url: hook.url });
  const line = (id, data = 1) => `${JSON.stringify({ tenant_id, type: 'paid', id, data })}\n`;
  const stored = async () => (await surehook.api.list('/v1/events', { tenant_id })).map(({ id }) => id);
  return { tenant_id, hook, line, stored };
}

it.each(['gzip', 'snappy', 'lz4', 'zstd'])('delivers a batch in %s', async (codec) => {
  const { hook, line } = await subscriber();
  const ids = Array.from({ length: 200 }, (_, index) => `e${index}`);
  const data = 'abc'.repeat(400);
  const trace = await produce(
    ids.map((id) => line(id, data)).join(''),
    '-z',
    codec,
    '-d',
    'msg',
    '-X',
    'linger.ms=200',
  );
  // librdkafka falls back to no compression without a word.
  expect(trace).toMatch(new RegExp(`Produce MessageSet with \\d+ message.*, ${codec}\\)`));
  const bodies = (await hook.requests(ids.length)).map(({ body }) => JSON.parse(body));
  expect(bodies.sort((a, b) => a.sequence - b.sequence)).toMatchObject(ids.map((id) => ({ id, data })));
});

it('passes a tombstone, and keeps broken JSON and invalid UTF-8 with their offsets', async () => {
  const { hook, line } = await subscriber();
  const start = (await kafka.endOffsets(topic)).get(0);
  const input = [line('first'), '\n', '{oops\n', '"\xff"\n', line('last')].map((value) => `key|${value}`).join('');
  await produce(Buffer.from(input, 'latin1'), '-K', '|', '-Z');
  await Promise.all([hook.requestFor('first'), hook.requestFor('last')]);
  await eventually(async () => {
    const kept = (await surehook.api.list('/v1/rejected-inputs')).map(({ origin, bytes }) => [
      origin.offset,
      atob(bytes),
    ]);
    expect(kept).toEqual([
      [start + 3, '"\xff"'],
      [start + 2, '{oops'],
    ]);
  });
});

it('never delivers the records of an aborted transaction', async () => {
  const { hook, line, stored } = await subscriber();
  const transactional = ['-X', `transactional.id=${uniqueName()}`];
  const aborted = kcat(...transactional, '-d', 'msg');
  // kcat reads its input a kilobyte at a time.
  aborted.process.stdin.write(Array.from({ length: 100 }, (_, index) => line(`aborted${index}`)).join(''));
  await aborted.printed(/MessageSet with \d+ message.* delivered/);
  await produce(line('between'));
  await aborted.stop('SIGKILL');

  // The producer's successor aborts what it left open.
  await produce(line('committed'), ...transactional);
  await hook.requestFor('committed');
  expect(await stored()).toEqual(['between', 'committed']);
});

it('delivers a CloudEvent in binary mode', async () => {
  const { tenant_id, hook } = await subscriber();
  const attributes = ['specversion=1.0', 'id=a', 'source=/shop', 'type=paid', `tenantid=${tenant_id}`];
  await produce('{"n":9007199254740993}\n', ...attributes.flatMap((attribute) => ['-H', `ce_${attribute}`]));
  const [{ body }] = await hook.requests(1);
  expect(String(body)).toMatch(/"type":"paid".*"data":{"n":9007199254740993}}$/);
});
