import fc from 'fast-check';
import { ManualClock } from '../../../libs/runtime/test/manual-clock';
import { TierQueue } from './tier-queue';

const DELAY_MS = 3000;
/** A timer waits a millisecond at least. */
const TIMER_MS = 1;

/** One partition of the 3 s tier, with a router that takes `routingMs` to pass retries on. */
function tier(routingMs = 0) {
  const [clock, ownership] = [new ManualClock(), new AbortController()];
  const partition = {
    revoked: ownership.signal,
    paused: false,
    pause: () => (partition.paused = true),
    resume: () => (partition.paused = false),
  };
  const left = [];
  const route = async (retries) => {
    for (const retry of retries) left.push(Object.assign(retry, { leftAt: clock.monotonic() }));
    if (routingMs > 0) await clock.pause(routingMs);
    for (const retry of retries) retry.routed = true;
  };
  const queue = new TierQueue(partition, DELAY_MS, { route }, clock, new AbortController().signal);
  const records = [];
  const read = (inMs) => {
    const retry = { leaves_at: clock.wall() + inMs, readAt: clock.monotonic(), inMs, routed: false, released: false };
    records.push(retry);
    queue.add(retry, { release: () => (retry.released = true) });
  };
  return { clock, partition, records, left, read, revoke: () => ownership.abort() };
}

const times = (min, max) => fc.integer({ min, max });

it('passes each retry on at its time, and keeps the partition paused until the last has left', async () => {
  const { clock, partition, left, read } = tier();
  for (const inMs of [1000, 1000, 2500]) read(inMs);
  await clock.advance(2499);
  expect(partition.paused).toBe(true);
  await clock.advance(1);
  expect(left.map(({ leftAt }) => leftAt)).toEqual([1000, 1000, 2500]);
  expect(partition.paused).toBe(false);
});

it("keeps the order, and keeps no retry past the tier's delay, however the wall clock steps", async () => {
  const reads = fc.array(
    fc.record({
      inMs: fc.oneof(times(-5000, DELAY_MS), times(0, 1e8)),
      stepMs: times(-1e8, 1e8),
      gapMs: times(0, 4000),
    }),
  );
  await fc.assert(
    fc.asyncProperty(reads, async (script) => {
      const { clock, partition, records, left, read } = tier();
      for (const { inMs, stepMs, gapMs } of script) {
        read(inMs);
        clock.step(stepMs);
        await clock.advance(gapMs);
      }
      await clock.advance(DELAY_MS + TIMER_MS);
      expect(left).toEqual(records);
      for (const { readAt, leftAt, inMs, released } of records) {
        expect(leftAt - readAt).toBeGreaterThanOrEqual(Math.min(inMs, DELAY_MS));
        expect(leftAt - readAt).toBeLessThanOrEqual(DELAY_MS + TIMER_MS);
        expect(released).toBe(true);
      }
      expect(partition.paused).toBe(false);
    }),
    { seed: 12 },
  );
});

it('releases no record before Kafka has its retry, and passes none on after a revoke', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(times(0, DELAY_MS)), times(1, 500), times(0, 4000), async (waits, routingMs, ownedMs) => {
      const { clock, records, left, read, revoke } = tier(routingMs);
      waits.forEach(read);
      await clock.advance(ownedMs);
      expect(records.filter(({ released, routed }) => released && !routed)).toEqual([]);
      const before = left.length;
      revoke();
      await clock.advance(2 * DELAY_MS);
      expect(left).toHaveLength(before);
      expect(records.filter(({ released }) => released)).toEqual(left);
    }),
    { seed: 12 },
  );
});
