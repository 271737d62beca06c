import { unsafeStatements } from './unsafe-statements';

it.each([
  'CREATE TABLE s.t (n integer PRIMARY KEY); CREATE INDEX i ON s.t (n); ALTER TABLE s.t ADD UNIQUE (n)',
  'ALTER TABLE s.events ADD COLUMN note text, ADD COLUMN price numeric(10, 2)',
  "ALTER TABLE s.events ADD COLUMN tags text[] NOT NULL DEFAULT '{unique, check}'",
  'alter table s.events add column seen_at timestamptz default now()',
  'ALTER TABLE s.events ADD CONSTRAINT c CHECK (n IN (1, 2)) NOT VALID',
  'ALTER TABLE s.events ADD note text',
  'ALTER TABLE s.events ALTER COLUMN note SET STORAGE MAIN',
  'ALTER TABLE s.events VALIDATE CONSTRAINT c',
  'CREATE OR REPLACE VIEW s.v AS SELECT * FROM s.events',
  'CREATE TRIGGER t BEFORE INSERT ON s.events FOR EACH ROW EXECUTE FUNCTION s.f()',
])('allows %s', (script) => {
  expect(unsafeStatements(script.split('; '))).toEqual([]);
});

it.each([
  'CREATE INDEX i ON s.events (n)',
  'CREATE INDEX CONCURRENTLY IF NOT EXISTS i ON s.events (n)',
  'CREATE TABLE s.copy AS SELECT * FROM s.events',
  'CREATE TABLE s.copy (n) AS SELECT n FROM s.events',
  'ALTER TABLE s.events ADD COLUMN n integer NOT NULL',
  'ALTER TABLE s.events ADD COLUMN n bigserial',
  'ALTER TABLE s.events ADD COLUMN n integer UNIQUE',
  'ALTER TABLE s.events ADD COLUMN n uuid DEFAULT gen_random_uuid()',
  'ALTER TABLE s.events ADD COLUMN n integer GENERATED ALWAYS AS (1) STORED',
  'ALTER TABLE s.events ADD COLUMN note text, DROP COLUMN body',
  'ALTER TABLE s.events ADD CONSTRAINT c CHECK (n > 0)',
  'ALTER TABLE s.events ALTER COLUMN n TYPE bigint',
  'ALTER TABLE s.events ALTER COLUMN n SET NOT NULL',
  'ALTER TABLE s.events RENAME COLUMN stream TO feed',
  'ALTER TABLE s.events ADD COLUMN note text; ALTER TABLE s.events VALIDATE CONSTRAINT c',
  'CREATE TABLE IF NOT EXISTS s.events (n integer); CREATE INDEX i ON s.events (n)',
  'UPDATE s.events SET n = 1',
  'INSERT INTO s.copy SELECT * FROM s.events',
  'ALTER TABLE s.events ADD UNIQUE (n)',
  'ALTER TABLE s.events ADD EXCLUDE USING gist (n WITH =)',
  'DROP VIEW s.v',
  'LOCK s.events',
  'DO $$ BEGIN END $$',
])('refuses the last statement of %s', (script) => {
  const statements = script.split('; ');
  expect(unsafeStatements(statements)).toEqual(statements.slice(-1));
});
