// Records what a release promises and stores. It only adds: a name, a digest or a fixture that is there stays as it is.
import { SCHEMA } from '#apps/server';
import { PACKAGE_ROOT, startTemporaryStack, step } from '#surehook/local';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFixture } from './make-fixture';
import { digestsOf, MIGRATIONS_FILE, releasedMigrations } from './migration-sql';
import { NAMES_FILE, publicNames, releasedNames } from './public-names';
import { RELEASED_DIR, RELEASES } from './releases';

async function addNames(): Promise<void> {
  const names = new Set([...releasedNames(), ...(await publicNames(PACKAGE_ROOT))]);
  writeFileSync(NAMES_FILE, `${[...names].sort().join('\n')}\n`);
}

async function addMigrations(): Promise<void> {
  const digests = { ...(await digestsOf(SCHEMA.migrations)), ...releasedMigrations() };
  writeFileSync(MIGRATIONS_FILE, `${JSON.stringify(digests, Object.keys(digests).sort(), 2)}\n`);
}

async function main(): Promise<void> {
  const stack = await startTemporaryStack();
  process.env.SUREHOOK_TEST_DATABASE_URL = stack.databaseUrl;
  process.env.SUREHOOK_TEST_KAFKA_BROKERS = stack.brokers;
  try {
    await step("Adding this checkout's names and migrations", () => addNames().then(addMigrations));
    for (const release of RELEASES.filter((commit) => !existsSync(join(RELEASED_DIR, commit)))) {
      await step(`Making the fixture of ${release}`, () => makeFixture(release));
    }
  } finally {
    await stack.stop();
  }
}

void main();
