import fc from 'fast-check';
import { CommitGate } from './commit-gate';
import { sees } from './snapshot';
import { namesAsStandby } from './standby-names';

it('tells whether a snapshot sees a transaction, across a wraparound and by a signed id', () => {
  const nearWrap = fc.tuple(fc.integer({ min: 1, max: 8 }), fc.integer({ min: -50, max: 50 }));
  const property = fc.property(nearWrap, fc.integer({ min: -20, max: 20 }), ([halves, offset], distance) => {
    const xmax = halves * 2 ** 31 + offset;
    const snapshot = `${xmax - 9}:${xmax}:${xmax - 9},${xmax - 4}`;
    expect(sees(snapshot, (xmax + distance) | 0)).toBe(distance < 0 && distance !== -9 && distance !== -4);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(sees('7:7:', 6)).toBe(true);
});

it.each([
  ['', false],
  ['FIRST 1 (a, b)', false],
  ['"a*b", surehook, relay', false],
  ['*', true],
  ['ANY 2 (a,*)', true],
  ['a, "*"', true],
  ['"Surehook Relay"', true],
])('tells whether the standby names %j match the relay', (setting, expected) => {
  expect(namesAsStandby(setting, 'surehook relay')).toBe(expected);
});

describe('the commit gate', () => {
  /** The database answers with what is in `server`, where the transaction 11 starts out waiting for a standby. */
  async function openGate(standbys = 's1') {
    const server = { snapshot: '11:13:11', standbys, application: 'surehook relay', server: 'first', looks: 0 };
    const sql = { query: async () => (server.looks++, [{ ...server }]) };
    let onWait;
    const waits = new Promise((resolve) => (onWait = resolve));
    const gate = await CommitGate.open(sql, { explainWait: (reason, wait) => (onWait(reason), wait) });
    const [sent, ending] = [[], new AbortController()];
    const send = async (inserts) => void sent.push(...inserts.map(({ xid }) => xid));
    const row = { payload: 'x'.repeat(10_000) };
    const ship = (...xids) =>
      gate.ship(
        xids.map((xid) => ({ xid, row })),
        send,
        ending.signal,
      );
    return { server, waits, sent, ending, ship };
  }

  it('sends what comes before a waiting commit, and keeps the order of the rest', async () => {
    const { server, waits, sent, ship } = await openGate();
    const shipments = [ship(10, 11, 11), ship(12)];
    expect(await waits).toMatch(/synchronous standby/);
    expect(sent).toEqual([10]);
    expect(shipments[0].bytes).toBeGreaterThan(30_000);
    server.snapshot = '13:13:';
    await Promise.all(shipments.map(({ done }) => done));
    expect(sent).toEqual([10, 11, 11, 12]);
  });

  it('takes one look for all that has queued, and a new one for what comes later', async () => {
    const { server, waits, sent, ending, ship } = await openGate('');
    server.looks = 0;
    await Promise.all([ship(9).done, ship(10).done]);
    expect(server.looks).toBe(1);
    server.standbys = 's1';
    const { done } = ship(11);
    await waits;
    ending.abort();
    await expect(done).rejects.toThrow();
    expect(sent).toEqual([9, 10]);
  });

  it('does not take the word of a server that has replaced the one that made the commit', async () => {
    const { server, waits, sent, ship } = await openGate();
    const shipments = [ship(11), ship(12)];
    await waits;
    Object.assign(server, { server: 'promoted', standbys: '', snapshot: '13:13:' });
    await Promise.all(shipments.map(({ done }) => expect(done).rejects.toThrow('failed over')));
    expect(sent).toEqual([]);
  });
});
