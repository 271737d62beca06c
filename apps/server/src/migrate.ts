import { Kafka } from '#surehook/topics';
import { migrateDatabase } from '#surehook/postgres';
import { OperatorError, type Settings } from '#surehook/runtime';
import { SCHEMA } from './schema';

export async function migrate(settings: Settings, options?: { roles?: boolean }): ReturnType<typeof migrateDatabase> {
  const result = await migrateDatabase(settings, SCHEMA, options);
  await createTopics(settings);
  return result;
}

export async function createTopics(settings: Settings): Promise<void> {
  const kafka = new Kafka(settings);
  try {
    await kafka.createTopics();
  } catch (error) {
    const { message } = error as Error;
    throw new OperatorError(`Cannot prepare the topics at SUREHOOK_KAFKA_BROKERS: ${message}`, { cause: error });
  } finally {
    await kafka.close();
  }
}
