import { Health, Lifecycle, RuntimeModule, Settings } from '#surehook/runtime';
import { eventually, sharedKafkaBrokers, uniqueName } from '#surehook/testing';
import { Controller, Injectable, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { connectConsumers, Consume, Kafka, KafkaModule } from '#surehook/topics';

@Injectable()
class FactsSubscription {
  group = 'reader';
  topics;
  constructor(kafka: Kafka) {
    this.topics = [kafka.topics.facts];
  }
}

const calls = [];

@Controller()
class Reader {
  @Consume(FactsSubscription)
  async handle(records) {
    calls.push(records.map(({ value }) => value));
    if (calls.length === 1) throw new TypeError('not yet');
  }

  @Consume('missing')
  async never() {}
}

it('hands bytes to a controller, again after it throws, and commits at shutdown', async () => {
  const settings = new Settings({
    SUREHOOK_DATABASE_URL: 'postgres://unused',
    SUREHOOK_KAFKA_BROKERS: String(sharedKafkaBrokers()),
    SUREHOOK_KAFKA_PREFIX: uniqueName(),
    SUREHOOK_KAFKA_PARTITIONS: '2',
    SUREHOOK_ADMIN_KEY: 'k'.repeat(32),
    SUREHOOK_ENCRYPTION_KEYS: Buffer.alloc(32).toString('base64'),
  });
  const missing = [{ group: 'other', topics: ['no-such-topic'], optional: true }];
  @Module({
    imports: [RuntimeModule.with(settings), KafkaModule],
    controllers: [Reader],
    providers: [FactsSubscription, { provide: 'missing', useValue: missing }],
  })
  class App {}
  const app = await (await NestFactory.create(App, new FastifyAdapter(), { logger: false })).init();
  const kafka = new Kafka(settings);
  try {
    await Promise.all([kafka.createTopics(), app.get(Kafka).createTopics()]);
    await connectConsumers(app);
    await eventually(async () => expect(await app.get(Health).faults()).toEqual({}));

    await kafka.producer().send([{ topic: kafka.topics.facts, shard: 1, value: '{"n":9007199254740993}' }]);
    await eventually(() => expect(calls).toHaveLength(2));
    await app.get(Lifecycle).stop();

    expect(calls).toEqual(Array(2).fill([Buffer.from('{"n":9007199254740993}')]));
    expect(await kafka.committedOffsets('reader', kafka.topics.facts)).toEqual(new Map([[1, 1]]));
  } finally {
    await app.close();
    await kafka.deleteTopics(kafka.topics.all);
    await kafka.close();
  }
});
