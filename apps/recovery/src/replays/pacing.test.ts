import fc from 'fast-check';
import { allowanceAfter, MAX_ALLOWANCE, roomOf, TARGET_WAIT_MS } from './pacing';

const allowance = fc.double({ min: 0, max: MAX_ALLOWANCE, noNaN: true });
const waits = (min, max) => fc.array(fc.integer({ min, max }), { maxLength: 50 });
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1 });

it("starts with half of the endpoint's tighter limit, and never with none", () => {
  const fresh = { allowance: 0, fed: 0, tried: 0 };
  expect(roomOf({ ...fresh, max_concurrency: 16, rate_limit: null })).toBe(8);
  expect(roomOf({ ...fresh, max_concurrency: 16, rate_limit: 5 })).toBe(3);
  expect(roomOf({ ...fresh, max_concurrency: 1, rate_limit: 0.01 })).toBe(1);
  expect(roomOf({ allowance: 2.9, fed: 30, tried: 21, max_concurrency: 16, rate_limit: null })).toBe(1);
});

it('grows by at most one for each prompt run', () => {
  holds(allowance, waits(-1000, TARGET_WAIT_MS), (before, prompt) => {
    const after = allowanceAfter(before, prompt);
    return after >= before && after <= Math.min(before + prompt.length + 1e-9, MAX_ALLOWANCE);
  });
});

it('shrinks by at most a half for each run that had to queue', () => {
  holds(allowance, waits(TARGET_WAIT_MS, 10 ** 7), (before, late) => {
    const after = allowanceAfter(before, late);
    return after <= before && after >= Math.max(before - late.length / 2 - 1e-9, 0);
  });
  expect(allowanceAfter(10, [null, 10 ** 6])).toBe(9);
});

it.each([20, 200, 2000])('fills an endpoint that takes %i a second, and keeps its queue short', (perSecond) => {
  const [TICK_MS, TICKS] = [50, 1200];
  const replay = { max_concurrency: 2, rate_limit: null, allowance: 0, fed: 0, tried: 0 };
  const queue = [];
  let waitsMs = [];
  for (let now = 0; now < TICKS * TICK_MS; now += TICK_MS) {
    for (let room = roomOf(replay); room > 0; room--, replay.fed++) queue.push(now);
    waitsMs = queue.splice(0, (perSecond * TICK_MS) / 1000).map((fedAt) => now - fedAt);
    replay.tried += waitsMs.length;
    replay.allowance = allowanceAfter(replay.allowance, waitsMs);
  }
  expect(replay.tried).toBeGreaterThan((0.95 * perSecond * TICKS * TICK_MS) / 1000);
  expect(Math.max(...waitsMs)).toBeLessThanOrEqual(1.5 * TARGET_WAIT_MS);
});
