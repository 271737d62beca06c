import { KafkaClient } from '#surehook/kafka';
import { sharedKafkaBrokers } from './shared-servers';

/** Deletes every topic whose name starts with `prefix`, so that a shared broker stays light. */
export async function dropTopics(prefix: string, brokers = sharedKafkaBrokers()): Promise<void> {
  const kafka = new KafkaClient({ brokers: brokers.split(',') });
  try {
    const { topics } = await kafka.describeCluster();
    await kafka.deleteTopics(topics.filter((topic) => topic.startsWith(prefix)));
  } finally {
    await kafka.close();
  }
}
