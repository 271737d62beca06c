import { Kafka } from '#surehook/topics';
import { Database } from '#surehook/postgres';
import { OperatorError, Settings } from '#surehook/runtime';

const NO_TIMEOUT = 0;

/** Runs a command's work against the install's own Postgres and Kafka. */
export async function withStores<T>(work: (database: Database, kafka: Kafka) => Promise<T>): Promise<T> {
  const settings = new Settings(process.env, []);
  const database = await Database.open(settings, NO_TIMEOUT);
  const kafka = new Kafka(settings);
  try {
    await kafka.partitionCount(kafka.topics.facts).catch((error: Error) => {
      throw new OperatorError(`Cannot read ${kafka.topics.facts} at SUREHOOK_KAFKA_BROKERS: ${error.message}`);
    });
    return await work(database, kafka);
  } finally {
    await Promise.all([database.close(), kafka.close()]);
  }
}
