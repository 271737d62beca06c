import { createDatabase, eventually, uniqueName } from '#surehook/testing';
import { parseEvent } from '../event';
import { Inbox } from './inbox';
import { processNext } from './process-next';
import { startWorker } from './worker';

let database;
beforeAll(async () => {
  database = await createDatabase();
  await database.sql('CREATE TABLE effects (inbox text, id text, position serial)');
});
afterAll(() => database.drop());

const event = (sequence, fields) => parseEvent(JSON.stringify({ id: `e${sequence}`, type: 't', sequence, ...fields }));
const quiet = { onError: () => undefined };

async function setUp(...events) {
  const table = `public.${uniqueName()} "Inbox"`;
  const inbox = new Inbox(database.pool, { table });
  await Promise.all([inbox.migrate(), inbox.migrate(), inbox.migrate()]);
  await inbox.store(events);
  return {
    inbox,
    apply: ({ id }, tx) => tx.query('INSERT INTO effects VALUES ($1, $2)', [table, id]),
    effects: async () =>
      (await database.sql('SELECT id FROM effects WHERE inbox = $1 ORDER BY position', [table])).map(({ id }) => id),
    rows: () => database.sql(`SELECT * FROM ${inbox.tables.events} ORDER BY sequence`),
  };
}

async function drain(...args) {
  while (await processNext(...args));
}

it('applies each event once among many workers', async () => {
  const events = Array.from({ length: 200 }, (_, at) => event(at));
  const { inbox, apply, effects, rows } = await setUp(...events, ...events);
  const workers = [1, 2].map(() => startWorker(inbox, apply, { concurrency: 4, pollMs: 10 }));
  await eventually(async () => (await rows()).every(({ status }) => status === 'done'));
  await Promise.all(workers.map((worker) => worker.stop()));
  expect((await effects()).sort()).toEqual(events.map(({ id }) => id).sort());
});

it.each([
  [true, ['e1', 'e3', 'e4', 'e5']],
  [false, ['e1', 'e2', 'e3', 'e4', 'e5']],
])('with skipStale %s, applies %j', async (skipStale, applied) => {
  const versions = [
    ['a', 7],
    ['a', 6],
    ['a', 7],
    ['b', 1],
    ['a', undefined],
  ];
  const { inbox, apply, effects } = await setUp(
    ...versions.map(([subject, subject_version], at) => event(at + 1, { subject, subject_version })),
  );
  await drain(inbox, apply, { skipStale });
  expect(await effects()).toEqual(applied);
});

it('undoes a failed attempt, gives up after the last, and can be told to try again', async () => {
  const { inbox, apply, effects, rows } = await setUp(event(1, { subject: 'a', subject_version: 2 }));
  const fail = async (...args) => {
    await apply(...args);
    throw new Error('no such\0 invoice');
  };
  const onError = jest.fn();
  await drain(inbox, fail, { retryDelaysMs: [0, 0], onError });
  expect(await rows()).toMatchObject([{ status: 'failed', attempts: 3, last_error: 'Error: no such invoice' }]);
  expect(onError).toHaveBeenCalledTimes(3);

  await inbox.store([event(2, { subject: 'a', subject_version: 1 })]);
  await drain(inbox, apply);
  expect(await inbox.retryFailed()).toBe(1);
  await drain(inbox, apply);
  expect(await effects()).toEqual(['e2', 'e1']);
});

it('lets others pass an event that waits for its retry', async () => {
  const { inbox, apply, effects, rows } = await setUp(event(1), event(2));
  // The handler hides its error, but the transaction is spoiled all the same.
  const handle = (one, tx) => (one.id === 'e1' ? tx.query('SELECT 1/0').catch(() => undefined) : apply(one, tx));
  await drain(inbox, handle, { ...quiet, retryDelaysMs: [3600_000] });
  expect(await effects()).toEqual(['e2']);
  expect(await rows()).toMatchObject([{ status: 'pending', attempts: 1 }, { status: 'done' }]);
});

it('outlives a connection that drops in the middle of a handler', async () => {
  const { inbox, apply, effects } = await setUp(event(1));
  const handle = jest.fn(apply).mockImplementationOnce(async (one, tx) => {
    await apply(one, tx);
    const ended = new Promise((resolve) => tx.once('end', resolve));
    await database.sql('SELECT pg_terminate_backend($1)', [tx.processID]);
    await ended;
  });
  await drain(inbox, handle, { ...quiet, retryDelaysMs: [0] });
  expect(handle).toHaveBeenCalledTimes(2);
  expect(await effects()).toEqual(['e1']);
});

it('keeps other workers from an event for as long as its handler takes', async () => {
  const { inbox, apply, effects, rows } = await setUp(event(1));
  let taken;
  await processNext(inbox, async (...args) => {
    await eventually(async () => (await rows())[0].next_attempt_at < Date.now());
    await inbox.migrate();
    taken = await processNext(inbox, apply);
    await apply(...args);
  });
  expect([taken, await effects()]).toEqual([false, ['e1']]);
});

it('gives up on an event whose every attempt ended the process', async () => {
  const { inbox, apply, effects, rows } = await setUp(event(1));
  await database.sql(`UPDATE ${inbox.tables.events} SET attempts = 2`);
  await drain(inbox, apply, { ...quiet, retryDelaysMs: [0] });
  expect(await rows()).toMatchObject([{ status: 'failed', last_error: expect.stringContaining('process ended') }]);
  expect(await effects()).toEqual([]);
});

it('still knows a pruned event, and prunes none that waits', async () => {
  const { inbox, apply, rows } = await setUp(event(1), event(2));
  await processNext(inbox, apply);
  await inbox.prune(new Date(Date.now() + 1000));
  expect((await rows()).map(({ body }) => body)).toEqual(['', event(2).raw]);
  expect(await inbox.store([event(1)])).toBe(0);
});
