import type { KafkaClient } from '#surehook/kafka';
import { eventJson, type Input } from './input';

export function kafkaInput(kafka: KafkaClient, prefix: string): Input {
  const [producer, topic] = [kafka.producer(), `${prefix}.events`];
  return async (events) => {
    await producer.send(events.map((event) => ({ topic, key: event.tenant, value: eventJson(event) })));
  };
}
