import { KafkaClient } from '#surehook/kafka';
import { eventually, startSurehook } from '#surehook/testing';

it('answers the ids of 300 stored megabytes with other data, by HTTP and by Kafka, under a heap of 256 MB', async () => {
  const surehook = await startSurehook({ services: ['ingest'], env: { NODE_OPTIONS: '--max-old-space-size=256' } });
  const kafka = new KafkaClient({ brokers: [surehook.brokers] });
  try {
    const { api } = surehook;
    const events = Array.from({ length: 300 }, (_, n) => ({ tenant_id: 'acme', type: 'a', id: `e${n}`, data: 1 }));
    const large = (from) => events.slice(from, from + 10).map((event) => ({ ...event, data: 'é'.repeat(500_000) }));
    for (let from = 0; from < 300; from += 10) await api.ok('POST', '/v1/events/batch', { events: large(from) });

    expect(await api.post('/v1/events/batch', { events })).toMatchObject({
      status: 409,
      body: { code: 'id_conflict' },
    });
    const { data } = await api.ok('POST', '/v1/events/batch', { events: large(0) });
    expect(data.map(({ duplicate }) => duplicate)).toEqual(new Array(10).fill(true));

    const topic = `${surehook.prefix}.events`;
    await kafka.producer().send(events.map((event) => ({ topic, shard: 0, value: JSON.stringify(event) })));
    await eventually(async () => expect(await api.list('/v1/rejected-inputs')).toHaveLength(300));
  } finally {
    await Promise.all([kafka.close(), surehook.stop()]);
  }
});
