import fc from 'fast-check';
import { judgeStatus } from '#surehook/domain';
import { Throttle } from './throttle';

const answered = (status) => ({ ...judgeStatus(status), status });
const timeout = { kind: 'unavailable', cause: 'timeout' };
const enabled = { status: 'enabled', revision: '1', askedAt: 0, retryAfterUntil: 0 };

function throttleOf(limits = {}, breakerFailures = 5) {
  const throttle = new Throttle(breakerFailures);
  throttle.learn(enabled);
  throttle.learnLimits({ id: 'ep_1', max_concurrency: 16, rate_limit: null, ...limits });
  return throttle;
}

function opened() {
  const throttle = throttleOf();
  for (let failure = 0; failure < 5; failure++) throttle.observe(timeout, '1', 0, false);
  return throttle;
}

it.each([timeout, ...[429, 502, 503, 504].map(answered)])('halves the concurrency on %j, then opens', (outcome) => {
  const throttle = throttleOf();
  const seen = Array.from({ length: 5 }, () => (throttle.observe(outcome, '1', 0, false), throttle.concurrency(0)));
  expect(seen).toEqual([8, 4, 2, 1, 0]);
  expect(throttle.heldBy(0)).toBe('breaker');
});

it.each([
  ['a 500', answered(500), false, 5],
  ['a 404', answered(404), false, 5],
  ['a test that times out', timeout, true, 5],
  ['a timeout with the breaker off', timeout, false, 0],
])('does not back off for %s', (_, outcome, isTest, breakerFailures) => {
  const throttle = throttleOf({}, breakerFailures);
  for (let failure = 0; failure < 100; failure++) throttle.observe(outcome, '1', 0, isTest);
  expect(throttle.concurrency(0)).toBe(16);
});

it('probes one at a time, 1 s apart at first and at most 30 s apart', () => {
  const throttle = opened();
  const gaps = [];
  for (let now = 0; gaps.length < 7; throttle.observe(timeout, '1', now, false)) {
    gaps.push((throttle.opensAt() - now) / 1000);
    now = throttle.opensAt();
    expect([throttle.concurrency(now - 1), throttle.concurrency(now)]).toEqual([0, 1]);
  }
  expect(gaps).toEqual([1, 2, 4, 8, 16, 30, 30]);
});

it('closes on any real answer, and ramps up by one for each', () => {
  const throttle = opened();
  const seen = [500, 204, 204].map(
    (status) => (throttle.observe(answered(status), '1', 0, false), throttle.concurrency(0)),
  );
  expect(seen).toEqual([2, 3, 4]);
});

it('closes when the endpoint is changed', () => {
  const throttle = opened();
  throttle.learn({ ...enabled, revision: '2' });
  expect(throttle.heldBy(0)).toBeUndefined();
});

it('holds no answer of an earlier revision against the endpoint', () => {
  const throttle = throttleOf();
  throttle.learn({ ...enabled, revision: '2' });
  throttle.observe(timeout, '1', 0, false);
  expect([throttle.concurrency(0), throttle.hanging]).toEqual([16, false]);
});

it('ignores a reading that a later one has contradicted', () => {
  const throttle = throttleOf();
  throttle.learn({ ...enabled, status: 'paused', askedAt: 20 });
  expect(throttle.learn({ ...enabled, askedAt: 10 })).toBe(false);
  expect(throttle.heldBy(30)).toBe('paused');
});

it('lets only a reading from after a Retry-After was stored lift it, which closes the breaker too', () => {
  const throttle = opened();
  const heldAfterReading = (askedAt) => (throttle.learn({ ...enabled, askedAt }), throttle.heldBy(100));
  throttle.retryAfter.asked(5000);
  expect(heldAfterReading(10)).toBe('retry_after');
  throttle.retryAfter.stored(30);
  expect([heldAfterReading(20), heldAfterReading(40)]).toEqual(['retry_after', undefined]);
});

it('keeps to the rate limit however it is asked, and reaches it when asked often', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 2000 }), fc.infiniteStream(fc.integer({ min: 1, max: 20 })), (rate, gaps) => {
      const throttle = throttleOf({ rate_limit: rate });
      let started = 0;
      for (let now = 1e6; now < 1e6 + 10_000; now += gaps.next().value) while (throttle.admit(now, 0)) started++;
      expect(started).toBeLessThanOrEqual(rate * 10 + 1);
      expect(started).toBeGreaterThanOrEqual(rate * 9.9);
    }),
    { seed: 9, numRuns: 50 },
  );
});
