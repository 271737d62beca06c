import { RateLimited } from '#surehook/domain';
import { setImmediate as turn } from 'node:timers/promises';
import { FeedWatch, MOST_WAITING } from './feed-watch';

/** Each tenant's feed is a list of its events' endpoints. `look` lets the watch take one look. */
function world() {
  const feeds: Record<string, number[][]> = { acme: [], other: [] };
  const state = { asked: [] as unknown[], isDown: false };
  let resume = () => undefined;
  const clock = { pause: () => new Promise((resolve) => (resume = resolve)) };
  const watch = new FeedWatch(async (seen) => {
    state.asked.push(seen.map(({ tenant_id, above }) => [tenant_id, above]));
    if (state.isDown) throw new Error('down');
    return seen.flatMap(({ tenant_id, above }, at) => {
      const feed = feeds[tenant_id];
      return feed.length === above ? [] : { at, through: feed.length, endpoints: feed.slice(above).flat() };
    });
  }, clock);
  const wait = (tenantId: string, endpoint?: number) => {
    const leaving = new AbortController();
    const reader = { isAwake: false, leave: () => leaving.abort() };
    void watch.next({ tenantId, endpoint }, feeds[tenantId].length, leaving.signal).then(() => (reader.isAwake = true));
    return reader;
  };
  const look = async () => {
    await turn();
    resume();
    await turn();
  };
  return { feeds, state, watch, wait, look };
}

it('wakes only those that a new event is for, and asks for no event twice', async () => {
  const { feeds, state, wait, look } = world();
  const readers = [wait('acme', 1), wait('acme', 2), wait('acme'), wait('other', 3)];
  feeds.acme.push([1], []);
  await look();
  expect(readers.map(({ isAwake }) => isAwake)).toEqual([true, false, true, false]);
  feeds.acme.push([2]);
  await look();
  expect(readers.map(({ isAwake }) => isAwake)).toEqual([true, true, true, false]);
  expect(state.asked.map(([acme]) => acme)).toEqual([
    ['acme', 0],
    ['acme', 2],
  ]);
});

it("wakes a reader that thousands of others' events have passed", async () => {
  const { feeds, wait, look } = world();
  const reader = wait('acme', 1);
  for (const isAwake of [false, true]) {
    feeds.acme.push(...Array(1500).fill([2]));
    await look();
    expect(reader.isAwake).toBe(isAwake);
  }
});

it('asks nothing once the last reader has left, and again when one comes', async () => {
  const { state, wait, look } = world();
  wait('acme', 1).leave();
  await look();
  await look();
  expect(state.asked).toEqual([]);
  wait('acme', 1);
  await look();
  expect(state.asked).toHaveLength(1);
});

it('wakes a reader whose feed has shrunk, and all when Postgres fails', async () => {
  const { feeds, state, wait, look } = world();
  feeds.acme.push([2], [2]);
  const readers = [wait('acme', 1), wait('other', 3)];
  feeds.acme.pop();
  await look();
  expect(readers.map(({ isAwake }) => isAwake)).toEqual([true, false]);
  state.isDown = true;
  await look();
  expect(readers[1].isAwake).toBe(true);
});

it("bounds one tenant's readers, and frees the place of one that leaves", async () => {
  const { watch, wait, look } = world();
  const readers = Array.from({ length: MOST_WAITING }, () => wait('acme', 1));
  await expect(watch.next({ tenantId: 'acme' }, 0, new AbortController().signal)).rejects.toThrow(RateLimited);
  readers.push(wait('other', 3));
  readers[0].leave();
  await look();
  readers.push(wait('acme', 1));
  for (const reader of readers) reader.leave();
  await look();
  expect(readers.filter(({ isAwake }) => !isAwake)).toEqual([]);
});
