import { checkOutbox } from '#apps/relay';
import { Kafka } from '#surehook/topics';
import { Database, isMigrated } from '#surehook/postgres';
import { loadSources, sourceName, type Sources, type TopicSource } from '#surehook/sources';
import type { Settings } from '#surehook/runtime';
import { createTransport } from 'nodemailer';
import { type Check, check, type Findings } from './check';
import { checkInputTopic, checkKafka } from './check-kafka';
import { checkKeys } from './check-keys';
import { checkSchema, checkServer, checkSlot } from './check-postgres';
import { checkRole } from './check-role';
import { checkSettings } from './check-settings';

const REACH_KAFKA = 'check SUREHOOK_KAFKA_BROKERS, the TLS and SASL settings, and what the brokers advertise';

/** Runs every check that it can; one part's fault hides nothing about the others. The caller ends the process. */
export async function examine(): Promise<Check[]> {
  const { check: settingsCheck, settings } = checkSettings(process.env);
  if (!settings) return [settingsCheck];
  const kafka = new Kafka(settings);
  const parts = await Promise.all([
    examinePostgres(settings),
    check('kafka', REACH_KAFKA, () => checkKafka(kafka, settings)),
    examineMail(settings),
    examineSources(kafka, settings),
  ]);
  return [settingsCheck, ...parts.flat()];
}

async function examinePostgres(settings: Settings): Promise<Check[]> {
  let migrated = false;
  let database: Database | undefined;
  const server = await check('postgres', 'check that it runs, and the host, database, user and password', async () => {
    database = await Database.open(settings);
    migrated = await isMigrated(database);
    return checkServer(database, settings);
  });
  if (!database) return [server];
  const grant = 'use the role that ran `surehook migrate`, or one from `surehook migrate --roles`';
  const url = settings.env.SUREHOOK_DATABASE_URL;
  const checks = [
    server,
    await check('role', grant, () => checkRole(database!, url)),
    await check('schema', grant, () => checkSchema(database!)),
  ];
  if (!migrated) return checks;
  return [
    ...checks,
    await check('slot', grant, () => checkSlot(database!)),
    await check('encryption keys', grant, () => checkKeys(database!, settings)),
  ];
}

function examineMail({ env: { SUREHOOK_SMTP_URL: url } }: Settings): Promise<Check> {
  return check('mail', 'check the host, port, user and password in SUREHOOK_SMTP_URL', async () => {
    if (!url) return { summary: 'not set up; no notice is mailed' };
    await createTransport(url).verify();
    return { summary: new URL(url).host };
  });
}

async function examineSources(kafka: Kafka, settings: Settings): Promise<Check[]> {
  let sources: Sources = { outboxes: [], topics: [] };
  const file = await check('sources', 'correct SUREHOOK_SOURCES or its file', () => {
    sources = loadSources(settings);
    return { summary: `outboxes: ${sources.outboxes.length}, topics: ${sources.topics.length}` };
  });
  return Promise.all([
    file,
    ...sources.outboxes.map((outbox) => check(`outbox ${outbox.name}`, 'check its `url`', () => checkOutbox(outbox))),
    ...sources.topics.flatMap((source) => examineTopic(kafka, source)),
  ]);
}

function examineTopic(kafka: Kafka, source: TopicSource): Promise<Check>[] {
  const { schema_registry: registry } = source;
  const name = sourceName(source);
  const topic = check(`topic ${name}`, source.kafka ? 'check its `kafka`' : REACH_KAFKA, () =>
    checkInputTopic(kafka, source),
  );
  if (!registry) return [topic];
  const ask = async (): Promise<Findings> => {
    const { RegistryClient } = await import('#apps/ingest');
    return { summary: (await new RegistryClient(registry).types()).join(', ') };
  };
  return [topic, check(`registry of ${name}`, 'see its `schema_registry`', ask)];
}
