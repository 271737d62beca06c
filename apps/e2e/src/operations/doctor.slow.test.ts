import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { KafkaClient } from '#surehook/kafka';
import { freePort } from '#surehook/local';
import { createInstall, listen, runCli, startSurehook } from '#surehook/testing';
import { SMTPServer } from 'smtp-server';

const dir = mkdtempSync(join(tmpdir(), 'surehook-doctor-'));
let surehook;

beforeAll(async () => {
  surehook = await startSurehook();
  await surehook.api.createEndpoint({ tenant_id: 'acme', url: 'http://127.0.0.1:9/hook' });
});
afterAll(async () => {
  rmSync(dir, { recursive: true });
  await surehook.stop();
});

async function doctor(env, install = surehook) {
  const { code, stdout } = await runCli(['doctor', '--json'], { ...install.env, ...env });
  return { code, stdout, ...Object.fromEntries(JSON.parse(stdout).checks.map((check) => [check.name, check])) };
}

function sourcesFile(name, yaml) {
  writeFileSync(join(dir, name), yaml);
  return join(dir, name);
}

const saying = (pattern) => expect.stringMatching(pattern);
const newKey = () => randomBytes(32).toString('base64');

it('passes a working install, and warns of what is not durable', async () => {
  const smtp = new SMTPServer({ authOptional: true, disabledCommands: ['STARTTLS'], disableReverseLookup: true });
  const { code, stdout } = await runCli(['doctor'], {
    ...surehook.env,
    SUREHOOK_SMTP_URL: `smtp://127.0.0.1:${await listen(smtp.server)}`,
    SUREHOOK_MAIL_FROM: 'surehook@localhost',
    SUREHOOK_ENCRYPTION_KEYS: `${newKey()},${surehook.env.SUREHOOK_ENCRYPTION_KEYS}`,
  }).finally(() => smtp.close());
  for (const name of ['settings', 'role', 'schema', 'slot', 'mail', 'sources'])
    expect(stdout).toContain(`ok    ${name}`);
  expect(stdout).toContain('name one in synchronous_standby_names');
  expect(stdout).toContain('Every topic: one broker alone may hold a record');
  expect(stdout).toContain('need an older key: 1: run `surehook rotate-keys`');
  expect(stdout).toContain('Faults: 0.');
  expect(code).toBe(0);
});

it('names every bad setting, and the misspelt one that explains a missing one', async () => {
  const { code, settings } = await doctor({
    SUREHOOK_ADMIN_KEY: undefined,
    SUREHOOK_ADMIN_KYE: surehook.adminKey,
    SUREHOOK_URL: surehook.url,
    SUREHOOK_TIMEOUT: '15',
    OTEL_EXPORTER_OTLP_ENDPOINT: 'http://127.0.0.1:4317',
    OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc',
  });
  expect(settings.faults).toEqual([
    saying(/^SUREHOOK_ADMIN_KEY is required/),
    saying(/^SUREHOOK_TIMEOUT: expected a duration/),
  ]);
  expect(settings.warnings).toEqual([
    saying(/^SUREHOOK_ADMIN_KYE is not a setting/),
    saying(/^OTEL_EXPORTER_OTLP_PROTOCOL: expected http.protobuf or http.json/),
  ]);
  expect(code).toBe(1);
});

it('reports every server that cannot be reached, and no password', async () => {
  const nobody = `127.0.0.1:${await freePort()}`;
  const found = await doctor({
    SUREHOOK_DATABASE_URL: `postgres://app:hunter2@${nobody}/surehook`,
    SUREHOOK_KAFKA_BROKERS: nobody,
    SUREHOOK_SMTP_URL: `smtp://app:hunter2@${nobody}`,
    SUREHOOK_MAIL_FROM: 'surehook@localhost',
    SUREHOOK_SOURCES: sourcesFile('bad.yml', 'outbox: []'),
  });
  expect(found.postgres.faults).toEqual([saying(/ECONNREFUSED.*Check that it runs/)]);
  expect(found.kafka.faults).toEqual([saying(/check SUREHOOK_KAFKA_BROKERS/)]);
  expect(found.mail.faults).toEqual([saying(/ECONNREFUSED.*SUREHOOK_SMTP_URL/)]);
  expect(found.sources.faults).toEqual([saying(/line 1: outbox: is not a known field/)]);
  expect(found.stdout).not.toContain('hunter2');
});

it('finds a lost key, and sources that are not there', async () => {
  const found = await doctor({
    SUREHOOK_ENCRYPTION_KEYS: newKey(),
    SUREHOOK_SOURCES: sourcesFile(
      'absent.yml',
      `outboxes: [{ name: billing, url: '${surehook.database.url}', table: no_such_table }]
topics: [{ topic: ${surehook.prefix}.orders, start: earliest, format: surehook }]`,
    ),
  });
  expect(found['encryption keys'].faults).toEqual([saying(/no key decrypts: 1: add the key/)]);
  expect(found['outbox billing'].faults).toEqual([saying(/no_such_table/)]);
  expect(found[`topic ${surehook.prefix}.orders`].faults).toEqual([saying(/missing.*create it/)]);
});

it('follows an install from empty to migrated to damaged, changing nothing', async () => {
  const fresh = await createInstall();
  const kafka = new KafkaClient({ brokers: fresh.brokers.split(',') });
  try {
    const config = { 'cleanup.policy': 'compact', 'retention.ms': 1000 };
    await kafka.ensureTopics([{ name: `${fresh.prefix}.facts`, partitions: 1, config }]);
    const empty = await doctor({}, fresh);
    expect(empty.schema.faults).toEqual([saying(/no Surehook schema: run `surehook migrate`/)]);
    expect(empty.kafka.faults).toEqual([saying(/^Missing.*deliveries/), saying(/facts: compaction/)]);
    expect(empty.kafka.warnings).toContainEqual(saying(/facts: retention.ms is 1000: raise it/));
    expect(await fresh.sql("SELECT FROM pg_namespace WHERE nspname = 'surehook'")).toEqual([]);

    await fresh.spawn('migrate').succeeded();
    await fresh.sql(`
      DELETE FROM surehook.migrations WHERE name LIKE 'Publication%';
      DROP PUBLICATION surehook;
      ALTER DATABASE ${fresh.database.name} SET synchronous_commit = off;
      SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE database = current_database()`);
    const damaged = await doctor({}, fresh);
    expect(damaged.postgres.faults).toEqual([saying(/^synchronous_commit is off/)]);
    expect(damaged.schema.faults).toEqual([saying(/^Not yet applied: Publication/), saying(/publication .* is gone/)]);
    expect(damaged.slot.faults).toEqual([saying(/does not exist: run `surehook migrate`/)]);

    await fresh.sql(`ALTER DATABASE ${fresh.database.name} SET default_transaction_read_only = on`);
    expect((await doctor({}, fresh)).postgres.faults).toContainEqual(saying(/^The database is read-only/));
  } finally {
    await Promise.all([kafka.close(), fresh.stop()]);
  }
});
