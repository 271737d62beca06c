import { createDatabase } from '#surehook/testing';
import fc from 'fast-check';
import { rowSet } from './row-set';

const text = fc.string({ unit: fc.oneof(fc.constantFrom(...'"\\{},\' \n'), fc.constant('NULL'), fc.constant('é😀')) });
const row = fc.record({
  int: fc.option(fc.integer()),
  bool: fc.boolean(),
  text: fc.option(text),
  bytea: fc.option(fc.uint8Array().map((bytes) => Buffer.from(bytes))),
  time: fc.option(fc.date({ min: new Date(0), max: new Date('2100-01-01'), noInvalidDate: true })),
  list: fc.array(fc.integer()),
  texts: fc.option(fc.array(text)),
  json: fc.oneof(fc.json(), fc.constant(JSON.stringify('\x1e'))),
});
const types = {
  int: 'int',
  bool: 'bool',
  text: 'text',
  bytea: 'bytea',
  time: 'time',
  list: 'int[]',
  texts: 'text[]',
  json: 'json text',
};

it('gives Postgres every row as it is, in order, beside other parameters', async () => {
  const database = await createDatabase();
  const rows = rowSet(types, 2);
  const statement = `SELECT ${rows.names} FROM ${rows.as('r')} WHERE $1::int < $${rows.next}::int ORDER BY place`;
  const property = fc.asyncProperty(fc.array(row), async (sent) => {
    expect(await database.sql(statement, [1, ...rows.values(sent), 2])).toEqual(sent);
  });
  await fc.assert(property, { seed: 1 }).finally(() => database.drop());
});
