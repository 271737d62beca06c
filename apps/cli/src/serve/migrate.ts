import { Kafka } from '#surehook/kafka';
import { migrateDatabase } from '#surehook/postgres';
import type { Settings } from '#surehook/runtime';

export async function migrate(settings: Settings, options?: { roles?: boolean }): ReturnType<typeof migrateDatabase> {
  const result = await migrateDatabase(settings, options);
  const kafka = new Kafka(settings);
  await kafka.createTopics().finally(() => kafka.close());
  return result;
}
