import { ApiClient, createInstall, eventually, uniqueName } from '#surehook/testing';

let surehook, copies;
beforeAll(async () => {
  surehook = await createInstall();
});
afterAll(() => surehook.stop());

it('migrates once when three commands race, and again finds nothing to do', async () => {
  const racers = await Promise.all([1, 2, 3].map(() => surehook.cli('migrate')));
  expect(racers.map(({ code, stderr }) => [code, stderr])).toEqual(new Array(3).fill([0, '']));
  expect(racers.filter(({ stdout }) => stdout.includes('is up to date'))).toHaveLength(2);
});

describe('two copies of ingest', () => {
  beforeAll(async () => {
    await surehook.spawn('migrate').succeeded();
    const started = await Promise.all([1, 2].map(() => surehook.add('ingest')));
    copies = started.map(({ url }) => new ApiClient(url, surehook.adminKey));
  });

  /** Holds a tenant's feed as a copy does in the middle of a commit. */
  async function whileLocked(tenant_id, work) {
    await copies[0].publish({ tenant_id });
    const client = await surehook.database.pool.connect();
    await client.query('BEGIN');
    await client.query('SELECT FROM surehook_ingest.streams WHERE tenant_id = $1 FOR UPDATE', [tenant_id]);
    await work().finally(() => client.query('COMMIT').then(() => client.release()));
  }

  it('number batches that span new tenants, in either order, with no gap, repeat or deadlock', async () => {
    const tenants = [uniqueName(), uniqueName(), uniqueName()];
    const batches = Array.from({ length: 200 }, (_, n) => {
      const order = n % 3 ? tenants : tenants.toReversed();
      const events = order.map((tenant_id) => ({ tenant_id, id: `e${n >> 1}`, type: 'a.b', data: 1 }));
      return copies[n % 2].ok('POST', '/v1/events/batch', { events });
    });
    await Promise.all(batches);
    const feeds = await surehook.sql(
      `SELECT count(*)::int, max(sequence)::int, array_agg(sequence ORDER BY accepted_at, sequence)::int[] AS by_time
       FROM surehook.events JOIN surehook.streams USING (stream) WHERE tenant_id = ANY($1) GROUP BY stream`,
      [tenants],
    );
    const by_time = Array.from({ length: 100 }, (_, index) => index + 1);
    expect(feeds).toEqual(new Array(3).fill({ count: 100, max: 100, by_time }));
  });

  it("take one tenant's events while another's feed is locked", async () => {
    const tenant_id = uniqueName();
    let blocked;
    await whileLocked(tenant_id, async () => {
      blocked = copies[0].publish({ tenant_id });
      await eventually(async () => (await surehook.sql('SELECT FROM pg_locks WHERE NOT granted')).length > 0);
      expect((await copies[0].publish({ tenant_id: uniqueName() })).sequence).toBe(1);
    });
    expect((await blocked).sequence).toBe(2);
  });

  it('answer 503 once too much waits for its commit, and store exactly what they accepted', async () => {
    const event = { tenant_id: uniqueName(), type: 'a.b', data: 'x'.repeat(1e6) };
    let answers;
    await whileLocked(event.tenant_id, async () => {
      answers = Array.from({ length: 45 }, () => copies[0].post('/v1/events', event));
      const first = await Promise.race(answers);
      expect([first.status, first.body.code, first.headers['retry-after']]).toEqual([503, 'overloaded', '1']);
    });
    const accepted = (await Promise.all(answers)).filter(({ status }) => status === 202);
    expect(accepted.length).toBeGreaterThan(30);
    expect((await copies[1].publish({ tenant_id: event.tenant_id })).sequence).toBe(accepted.length + 2);
  });

  it('refuse a request of over 16 MiB by its length', async () => {
    const { status, body } = await copies[0].post('/v1/events/batch', Buffer.alloc(16 * 2 ** 20 + 1, ' '));
    expect([status, body.detail]).toEqual([413, 'A request may have at most 16 MiB']);
  });
});
