import { Inbox, reconcile, Surehook } from '#surehook/sdk';
import { createDatabase, eventually, spawnCli, uniqueName } from '#surehook/testing';
import { addReader, untilWaiting } from '../pull-reader';
import { allReach, idsAt, startSite } from './site';

let site, api, customerDatabase;
beforeAll(async () => {
  [site, customerDatabase] = await Promise.all([startSite(), createDatabase()]);
  api = site.api;
});
afterAll(() => Promise.all([site.stop(), customerDatabase.drop()]));

const MISMATCH = '410 cursor_mismatch';

/** Reads one page, and gives a function that reads on from its cursor: the ids, or the refusal. */
async function reader(query) {
  const { next_cursor: cursor } = await api.ok('GET', `/v1/events?${new URLSearchParams(query)}`);
  return async () => {
    const { status, body } = await api.get('/v1/events', { ...query, limit: '100', cursor });
    return status === 200 ? body.data.map(({ id }) => id) : `${status} ${body.code}`;
  };
}

describe.each(['an asynchronous failover', 'a restore'])('after %s', (setback) => {
  it("tells a pull endpoint's waiting reader of the loss, and counts as unread the events that reuse its numbers", async () => {
    const pulling = await addReader(site.surehook);
    const kept = await site.publish(pulling.tenant_id, 2);
    expect(await pulling.read()).toEqual(kept);
    const afterTheKept = pulling.cursor;
    const goBack = await site.setbacks[setback]();
    await site.publish(pulling.tenant_id, 2);
    expect(await pulling.read()).toHaveLength(2);
    const refused = eventually(() => expect(pulling.read({ wait: '60s' })).rejects.toThrow(MISMATCH));
    await untilWaiting(site.surehook, 1);

    await goBack();
    await refused;
    const fresh = await site.publish(pulling.tenant_id, 3);
    expect((await pulling.health()).backlog).toBe(3);
    await expect(pulling.read({ wait: '60s' })).rejects.toThrow(MISMATCH);
    expect(await pulling.read({ cursor: afterTheKept, wait: '60s' })).toEqual(fresh);
    expect(await pulling.statuses()).toEqual(Array(5).fill('succeeded'));
  });

  it('gives each cursor a 410 or the right events, while the feed is shorter and once it has grown again', async () => {
    const [tenant_id, newcomer] = [uniqueName(), uniqueName()];
    const { id: endpoint_id } = await api.createEndpoint({ tenant_id, url: site.receiver.at().url });
    const kept = await site.publish(tenant_id, 3);
    const goBack = await site.setbacks[setback]();
    const beforeAnyEvent = await reader({ tenant_id: newcomer });
    const atTheEndOfTheKept = await reader({ tenant_id });
    const descendingFromTheKept = await reader({ tenant_id, order: 'desc', limit: '1' });
    await site.publish(tenant_id, 4);
    await site.publish(newcomer, 2);
    const amongTheKept = await reader({ tenant_id, limit: '2' });
    const amongTheLost = {
      'in mid-feed': await reader({ tenant_id, limit: '5' }),
      'at the end': await reader({ tenant_id }),
      descending: await reader({ tenant_id, order: 'desc', limit: '2' }),
      'by type': await reader({ tenant_id, type: 'invoice.*' }),
      'by endpoint': await reader({ tenant_id, endpoint_id }),
      'of an empty page, by type': await reader({ tenant_id, type: 'order.*' }),
      'of an empty page, by time': await reader({ tenant_id, since: new Date(Date.now() + 60_000).toISOString() }),
      'of an empty page, by sequence': await reader({ tenant_id, after_sequence: '7' }),
      'of a feed that was lost whole': await reader({ tenant_id: newcomer }),
    };
    const allAreRefused = async () => {
      for (const [name, readOn] of Object.entries(amongTheLost))
        expect([name, await readOn()]).toEqual([name, MISMATCH]);
    };

    await goBack();
    await allAreRefused();
    expect([await amongTheKept(), await atTheEndOfTheKept()]).toEqual([kept.slice(2), []]);

    const newcomers = await site.publish(newcomer, 3);
    const fresh = await site.publish(tenant_id, 4, 'order.shipped');
    await allAreRefused();
    fresh.push(...(await site.publish(tenant_id, 4)));
    await allAreRefused();
    expect(await amongTheKept()).toEqual([kept[2], ...fresh]);
    expect(await atTheEndOfTheKept()).toEqual(fresh);
    expect(await descendingFromTheKept()).toEqual([kept[1], kept[0]]);
    expect(await beforeAnyEvent()).toEqual(newcomers);
  });

  it('stops `reconcile` and `listen` with the reason, and a restart of `reconcile` brings what is new', async () => {
    const [tenant_id, local] = [uniqueName(), site.receiver.at()];
    const { url, adminKey: key } = site.surehook;
    const inbox = new Inbox(customerDatabase.pool, { table: uniqueName() });
    await inbox.migrate();
    const run = (options = {}) => reconcile(new Surehook({ url, key }), inbox, { tenant_id, ...options });
    await site.publish(tenant_id, 2);
    const goBack = await site.setbacks[setback]();
    const args = ['listen', '--tenant', tenant_id, '--forward-to', local.url];
    const listener = spawnCli(args, { SUREHOOK_URL: url, SUREHOOK_KEY: key });
    try {
      await listener.printed(/whsec_/);
      const lost = await site.publish(tenant_id, 3);
      await allReach(local, lost);
      expect(await run()).toEqual({ read: 5, added: 5 });

      // It sleeps until the feed has grown past its cursor, when the length no longer gives the loss away.
      listener.signal('SIGSTOP');
      await goBack();
      await site.publish(tenant_id, 5);
      listener.signal('SIGCONT');

      expect(await listener.exited).toBe(1);
      expect(listener.output).toContain('The feed is not the one that this cursor came from');
      expect(idsAt(local)).toEqual(lost.sort());
      await expect(run()).rejects.toMatchObject({ status: 410, code: 'cursor_mismatch' });
      expect(await run({ restart: true })).toEqual({ read: 7, added: 5 });
    } finally {
      await listener.stop();
    }
  });
});
