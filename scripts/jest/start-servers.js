// Jest's global setup: one Postgres and one Kafka for the whole run, unless the environment names running ones.
const { startTemporaryStack } = require('#surehook/local');

module.exports = async () => {
  if (process.env.SUREHOOK_TEST_DATABASE_URL && process.env.SUREHOOK_TEST_KAFKA_BROKERS) return;
  globalThis.stack = await startTemporaryStack();
  process.env.SUREHOOK_TEST_DATABASE_URL = globalThis.stack.databaseUrl;
  process.env.SUREHOOK_TEST_KAFKA_BROKERS = globalThis.stack.brokers;
};
