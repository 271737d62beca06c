import { createDatabase, eventually, ReplicatedPostgres } from '.';

let postgres;
afterAll(() => postgres?.stop());

it('fails over twice behind one URL, and loses only what the standby never received', async () => {
  postgres = await ReplicatedPostgres.start({ standby: 'synchronous' });
  const database = await createDatabase(postgres.url);
  const kept = () => eventually(() => database.sql('SELECT n FROM kept'));

  await database.sql('CREATE TABLE kept AS SELECT 1 AS n');
  postgres.link.cut();
  const unconfirmed = database.sql('INSERT INTO kept VALUES (2)').catch(() => 'failed');
  const waiting = `SELECT FROM pg_stat_activity WHERE wait_event = 'SyncRep' AND query LIKE 'INSERT%'`;
  await eventually(async () => expect(await postgres.sql(waiting)).toHaveLength(1));
  await postgres.failOver();
  expect(await unconfirmed).toBe('failed');
  expect(await kept()).toEqual([{ n: 1 }]);

  await postgres.addStandby('asynchronous');
  await database.sql('INSERT INTO kept VALUES (3)');
  await postgres.caughtUp();
  postgres.link.cut();
  await database.sql('INSERT INTO kept VALUES (4)');
  await postgres.failOver();
  expect(await kept()).toEqual([{ n: 1 }, { n: 3 }]);
  await database.drop();
});
