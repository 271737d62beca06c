import { ApiClient, createDatabase, eventually, startReceiver, TcpProxy } from '.';

let receiver;
beforeAll(async () => (receiver = await startReceiver()));
afterAll(() => receiver.close());

it('answers each path by its own script, repeating the last answer', async () => {
  const flaky = receiver.at('/flaky').answerWith(503, { status: 200, body: 'ok' });
  const client = new ApiClient(receiver.url);
  const statuses = [];
  for (const path of ['/flaky?a', '/other', '/flaky', '/flaky']) statuses.push((await client.post(path, 'é')).status);

  expect(statuses).toEqual([503, 204, 200, 200]);
  expect((await flaky.requests(3))[0]).toMatchObject({ target: '/flaky?a', body: Buffer.from('é') });
  await expect(flaky.requests(4, 10)).rejects.toThrow('had 3 requests');
});

it('cuts, hangs and restores connections', async () => {
  const proxy = await TcpProxy.start(receiver.port);
  const client = new ApiClient(`http://127.0.0.1:${proxy.port}`);
  const hook = receiver.at('/proxied');
  proxy.cut();
  await expect(client.get('/proxied')).rejects.toThrow();

  proxy.hang();
  const held = client.get('/proxied');
  await expect(hook.requests(1, 200)).rejects.toThrow('had 0 requests');
  proxy.restore();
  expect((await held).status).toBe(204);
  await proxy.close();
});

it('drops a database together with its replication slots', async () => {
  const [database, witness] = [await createDatabase(), await createDatabase()];
  await database.sql(`SELECT pg_create_logical_replication_slot($1, 'pgoutput')`, [database.name]);
  await database.drop();
  expect(await witness.sql('SELECT 1 FROM pg_replication_slots WHERE slot_name = $1', [database.name])).toEqual([]);
  await witness.drop();
});

it('reports the last failure when a condition never holds', async () => {
  await expect(eventually(() => expect(1).toBe(2), 50)).rejects.toThrow('toBe');
  await expect(eventually(() => false, 50)).rejects.toThrow('Still false');
});
