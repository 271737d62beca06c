function fromGlobalSetup(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: run under jest, whose global setup provides it`);
  return value;
}

/** A superuser's URL for the Postgres that the whole test run shares. */
export function sharedPostgresUrl(): string {
  return fromGlobalSetup('SUREHOOK_TEST_DATABASE_URL');
}

/** Comma-separated brokers of the Kafka that the whole test run shares. */
export function sharedKafkaBrokers(): string {
  return fromGlobalSetup('SUREHOOK_TEST_KAFKA_BROKERS');
}
