import { Kafka } from '#surehook/topics';
import { migrateDatabase } from '#surehook/postgres';
import type { Settings } from '#surehook/runtime';
import { SCHEMA } from './schema';

export async function migrate(settings: Settings, options?: { roles?: boolean }): ReturnType<typeof migrateDatabase> {
  const result = await migrateDatabase(settings, SCHEMA, options);
  const kafka = new Kafka(settings);
  await kafka.createTopics().finally(() => kafka.close());
  return result;
}
