import { Kafka } from '#surehook/topics';
import type { Subscription } from '#surehook/kafka';
import { loadSources, type TopicSource } from '#surehook/sources';
import { OperatorError, Settings } from '#surehook/runtime';
import { Injectable } from '@nestjs/common';

/** Surehook's own `events` topic and the users' topics, with how each is read. */
@Injectable()
export class InputTopics {
  readonly sources = new Map<string, TopicSource>();
  /** A group for each topic, so that a missing or busy one holds up no other. */
  readonly subscriptions: Subscription[];

  constructor(kafka: Kafka, settings: Settings) {
    const { events, all } = kafka.topics;
    this.sources.set(events, { topic: events, start: 'earliest', format: 'surehook' });
    // Optional, because publishing over HTTP works while Kafka is down.
    this.subscriptions = [{ group: 'ingest', topics: [events], optional: true }];
    for (const source of loadSources(settings).topics) {
      const { topic, start } = source;
      if (all.includes(topic))
        throw new OperatorError(`SUREHOOK_SOURCES lists ${topic}, which is Surehook's own topic`);
      this.sources.set(topic, source);
      this.subscriptions.push({ group: `ingest.${topic}`, topics: [topic], start, optional: true });
    }
  }
}

export const InputSubscriptions = {
  provide: Symbol('InputSubscriptions'),
  useFactory: (topics: InputTopics): Subscription[] => topics.subscriptions,
  inject: [InputTopics],
};
