import 'reflect-metadata';
import { SCHEMA } from '#apps/server';
import { ConcurrentIndex } from '#surehook/postgres';
import { digestsOf, releasedMigrations, splitStatements, statementsOf } from '../../../../tools/release/migration-sql';
import { unsafeStatements } from '../../../../tools/release/unsafe-statements';

const released = releasedMigrations();
const later = SCHEMA.migrations.filter(({ name }) => !(name in released));

it('runs the same SQL in each released migration as its release did', async () => {
  expect(await digestsOf(SCHEMA.migrations)).toMatchObject(released);
});

it('runs the later migrations last, so that a new database and an upgraded one end alike', () => {
  const numberOf = (name) => Number(name.slice(-13));
  const last = Math.max(...Object.keys(released).map(numberOf));
  expect(later.map(({ name }) => name).filter((name) => !(numberOf(name) > last))).toEqual([]);
});

it('has no later migration that is unsafe on a live database', async () => {
  const faults = [];
  for (const migration of later.filter(({ prototype }) => !(prototype instanceof ConcurrentIndex))) {
    if (new migration().transaction === false) faults.push(`${migration.name} runs outside a transaction`);
    faults.push(...unsafeStatements(await statementsOf(migration)).map((text) => `${migration.name}: ${text}`));
  }
  expect(faults).toEqual([]);
});

it('splits a script at its semicolons, but not at those of a comment, a text or a body', () => {
  const script = `SELECT 'a;  --b' -- it's one; really\n  AS x; /* ; */ DO $body$ a; $$ b; $body$;`;
  expect(splitStatements(script)).toEqual([`SELECT 'a;  --b' AS x`, 'DO $body$ a; $$ b; $body$']);
});
