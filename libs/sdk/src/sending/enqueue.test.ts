import { trace } from '@opentelemetry/api';
import { createDatabase } from '#surehook/testing';
import { DataSource } from 'typeorm';
import { inTransaction } from '../sql';
import { enqueue } from './enqueue';
import { rawJson } from './outgoing-event';

let database, orm;

beforeAll(async () => {
  database = await createDatabase();
  await database.sql(`
    CREATE TABLE webhook_outbox (id bigserial PRIMARY KEY, event_id text UNIQUE NOT NULL, event_type text NOT NULL,
      payload jsonb NOT NULL, created_at timestamptz DEFAULT now(), dispatched_at timestamptz);
    CREATE SCHEMA billing;
    CREATE TABLE billing."Outbox" (event_id text, event_type text, payload json, created_at timestamptz,
      tenant_id text, subject text, subject_version bigint, api_version text, traceparent text)`);
  orm = await new DataSource({ type: 'postgres', url: database.url }).initialize();
});

afterAll(async () => {
  await orm.destroy();
  await database.drop();
});

describe.each([
  ['pg', (work) => inTransaction(database.pool, work)],
  ['TypeORM', (work) => orm.transaction(work)],
])('in a %s transaction', (name, transaction) => {
  const span = { traceId: 'ab'.repeat(16), spanId: 'cd'.repeat(8), traceFlags: 1 };
  beforeAll(() => void jest.spyOn(trace, 'getActiveSpan').mockReturnValue(trace.wrapSpanContext(span)));

  it('writes to the standard table, which has no column for the trace, if and only if it commits', async () => {
    const id = await transaction((tx) => enqueue(tx, { type: name, data: ['kept'] }));
    const abandoned = transaction(async (tx) => {
      await enqueue(tx, { type: name, data: 'dropped' });
      throw new Error('declined');
    });
    await expect(abandoned).rejects.toThrow('declined');
    expect(await database.sql('SELECT event_id, payload FROM webhook_outbox WHERE event_type = $1', [name])).toEqual([
      { event_id: id, payload: ['kept'] },
    ]);
  });

  it('fills the optional columns, with the exact data and the active trace', async () => {
    const [text, created] = ['{"z":9007199254740993, "a":1.10}', new Date(0)];
    const fields = { tenant_id: 'acme', subject: 'inv_1', api_version: '2' };
    const event = { ...fields, id: name, type: 't', subject_version: 0, created, data: rawJson(text) };
    await transaction((tx) => enqueue(tx, event, { table: 'billing.Outbox' }));
    const traceparent = `00-${span.traceId}-${span.spanId}-01`;
    expect(
      await database.sql('SELECT *, payload::text FROM billing."Outbox" WHERE event_id = $1', [name]),
    ).toMatchObject([{ ...fields, subject_version: '0', created_at: created, payload: text, traceparent }]);
  });
});

it('refuses raw text that is not JSON, or that is only a part of the data', async () => {
  expect(() => rawJson('1,"tenant_id":"other"')).toThrow(/JSON/);
  await expect(enqueue(database.pool, { type: 't', data: { n: rawJson('1') } })).rejects.toThrow(/the whole/);
});
