import { TokenKeeper } from './token-keeper';

let issued, isDown, keeper;
beforeEach(() => {
  jest.useFakeTimers();
  [issued, isDown] = [0, false];
  keeper = new TokenKeeper(
    async () => (issued++, isDown ? { reason: 'down' } : { value: issued, lifetimeMs: 600_000 }),
  );
});
afterEach(() => jest.useRealTimers());

const after = async (seconds) => (await jest.advanceTimersByTimeAsync(seconds * 1000), keeper.current());

it('renews ahead of the end, while the old token serves', async () => {
  expect([await after(0), await after(479), await after(1), await after(0)].map(({ value }) => value)).toEqual([
    1, 1, 1, 2,
  ]);
});

it('keeps a token through failed renewals, but not into its last moments', async () => {
  await after(0);
  isDown = true;
  for (const seconds of [500, 1, 1, 67]) expect(await after(seconds)).toMatchObject({ value: 1 });
  expect(issued).toBe(3);
  expect(await after(1)).toEqual({ reason: 'down' });
});

it('renews once for all who bring back the same refused token', async () => {
  const [first] = await Promise.all([keeper.current(), keeper.current()]);
  for (let attempt = 0; attempt < 3; attempt++) {
    keeper.refused(first);
    expect(await keeper.current()).toMatchObject({ value: 2 });
  }
});
