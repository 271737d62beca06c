import { Batcher } from './batcher';

it('batches what arrives while one batch is in flight, and fails that batch alone', async () => {
  const batches = [];
  let late;
  const batcher = new Batcher(async (items) => {
    batches.push(items);
    late ??= Promise.allSettled(['bad', 'c', 'd'].map((item) => batcher.add(item)));
    if (items.includes('bad')) throw new Error('bad batch');
    return items.map((item) => item.toUpperCase());
  }, 2);

  expect(await Promise.all([batcher.add('a'), batcher.add('b')])).toEqual(['A', 'B']);
  expect((await late).map(({ value, reason }) => value ?? reason.message)).toEqual(['bad batch', 'bad batch', 'D']);
  expect(batches).toEqual([['a', 'b'], ['bad', 'c'], ['d']]);
});

it('has no room while a whole batch waits', async () => {
  let done = 0;
  const batcher = new Batcher(async (items) => {
    await new Promise(setImmediate);
    done += items.length;
  }, 10);
  for (let item = 0; item < 35; item++) void batcher.add(item);
  await batcher.room();
  expect(done).toBeGreaterThanOrEqual(20);
  await batcher.idle();
  expect(done).toBe(35);
});
