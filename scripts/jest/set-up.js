// Jest's global setup: the programs that the suite runs, and one Postgres and one Kafka for the whole run.
const { writeFileSync } = require('node:fs');
const { delimiter, dirname, join } = require('node:path');
const { condaBin, copiesOf, installPrograms, PACKAGE_ROOT, startTemporaryStack } = require('#surehook/local');
const { PROGRAMS } = require('./programs');

async function providePrograms(programs) {
  // Most tests run none of these, so a program that cannot be installed fails only the tests that do.
  await installPrograms(programs).catch((error) => console.error(`\n${error.message}\n`));
  // Installers leave some programs off the PATH, and the tests run them by name.
  const folders = programs.flatMap(({ name }) => copiesOf(name).slice(0, 1).map(dirname));
  process.env.PATH = [...new Set([...process.env.PATH.split(delimiter), ...folders])].join(delimiter);
}

/** Every server that the run starts is then of that version, and so are psql and pg_dump. */
async function choosePostgres(major) {
  process.env.PATH = [await condaBin(`postgresql=${major}`), process.env.PATH].join(delimiter);
}

async function provideServers() {
  if (process.env.SUREHOOK_TEST_DATABASE_URL && process.env.SUREHOOK_TEST_KAFKA_BROKERS) return;
  globalThis.stack = await startTemporaryStack();
  process.env.SUREHOOK_TEST_DATABASE_URL = globalThis.stack.databaseUrl;
  process.env.SUREHOOK_TEST_KAFKA_BROKERS = globalThis.stack.brokers;
}

/** The harness holds every answer of the API to it. */
async function provideOpenApiDocument() {
  require('reflect-metadata');
  const document = require('#surehook/http').openApiDocument(await require('#apps/server').allRoutes());
  process.env.SUREHOOK_TEST_OPENAPI = join(PACKAGE_ROOT, 'dist/openapi.json');
  writeFileSync(process.env.SUREHOOK_TEST_OPENAPI, JSON.stringify(document));
  // Tests that run in this process inherit its globals, and would take these entities for their own.
  delete globalThis.typeormMetadataArgsStorage;
}

module.exports = async () => {
  await providePrograms(PROGRAMS[process.env.SUITE ?? 'default']);
  if (process.env.SUREHOOK_TEST_POSTGRES) await choosePostgres(process.env.SUREHOOK_TEST_POSTGRES);
  await Promise.all([provideServers(), provideOpenApiDocument()]);
};
