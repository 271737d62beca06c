import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import { Linger } from './linger';

const work = async () => {
  for (const end = performance.now() + 20; performance.now() < end;);
};

it.each([
  ['waits after many jobs in a busy process', work, 50, true],
  ['does not wait after a few', work, 2, false],
  ['does not wait after a full parcel', work, 100, false],
  ['does not wait in an idle process', () => delay(500), 50, false],
])('%s', async (_, meanwhile, jobs, waits) => {
  await nextTurn();
  const linger = new Linger(100);
  await meanwhile();
  expect(await Promise.race([linger.after(jobs).then(() => false), nextTurn(true)])).toBe(waits);
});
