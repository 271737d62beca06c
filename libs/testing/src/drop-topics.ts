// eslint-disable-next-line no-restricted-imports
import { Kafka, logLevel } from 'kafkajs';
import { sharedKafkaBrokers } from './shared-servers';

/** Deletes every topic whose name starts with `prefix`, so that a shared broker stays light. */
export async function dropTopics(prefix: string, brokers = sharedKafkaBrokers()): Promise<void> {
  const admin = new Kafka({ brokers: brokers.split(','), logLevel: logLevel.NOTHING }).admin();
  await admin.connect();
  try {
    const topics = (await admin.listTopics()).filter((topic) => topic.startsWith(prefix));
    if (topics.length > 0) await admin.deleteTopics({ topics, timeout: 30_000 });
  } finally {
    await admin.disconnect();
  }
}
