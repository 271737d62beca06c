import fc from 'fast-check';
import { judgeStatus } from './outcome';
import { dueAt, parseRetryAfter, verdict } from './retry-policy';
import { nextTier } from './retry-tiers';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const policy = { delaysMs: [1000, 2000, 4000], clientErrorAttempts: 2, maxAgeMs: 72 * HOUR };
const job = { endpoint: 1, sequence: 1, run: 1, attempt: 1, client_errors: 0, run_started_at: 0 };
const failed = ({ status, ...rest }, changes = {}, at = 0, rules = policy) => {
  const tried = { ...job, ...changes };
  const failure = { ...(status ? judgeStatus(status) : { kind: 'unavailable' }), ...rest };
  return { job: tried, at, verdict: verdict(failure, tried, rules) };
};

describe('the verdict', () => {
  it.each([null, 301, 500, 502])('retries %s until the schedule ends', (status) => {
    expect(failed({ status }, { attempt: 3 }).verdict).toMatchObject({ kind: 'retry', delay_ms: 4000 });
    expect(failed({ status }, { attempt: 4 }).verdict).toEqual({ kind: 'give_up', reason: 'exhausted' });
  });

  it('counts 4xx answers, but not 429', () => {
    expect(failed({ status: 404 }).verdict).toMatchObject({ kind: 'retry', client_errors: 1 });
    expect(failed({ status: 400 }, { client_errors: 1 }).verdict.reason).toBe('client_error');
    expect(failed({ status: 429 }, { client_errors: 1 }).verdict).toMatchObject({ kind: 'retry', client_errors: 1 });
  });

  it('gives up at once on a rejection that no retry can mend', () => {
    expect(failed({ kind: 'rejected', retries: 'none' }).verdict.reason).toBe('client_error');
  });

  it('gives up at once on 410, and on a test', () => {
    expect(failed({ status: 410 }).verdict.reason).toBe('endpoint_disabled');
    expect(failed({ status: 410 }, { test: true }).verdict.reason).toBe('exhausted');
  });

  it.each([429, 503])('doubles the delay after %s with no Retry-After', (status) => {
    expect(failed({ status }).verdict.delay_ms).toBe(2000);
    expect(failed({ status, retryAfterMs: 0 }).verdict.delay_ms).toBe(1000);
  });
});

describe('the due time', () => {
  it('is within 20% of the delay, never under Retry-After, and the same each time', () => {
    fc.assert(
      fc.property(fc.nat(), fc.nat(), fc.nat(3000), (endpoint, sequence, retryAfterMs) => {
        const fact = failed({ status: 429, retryAfterMs }, { endpoint, sequence });
        expect(dueAt(fact)).toBeGreaterThanOrEqual(Math.max(800, retryAfterMs));
        expect(dueAt(fact)).toBeLessThanOrEqual(Math.max(1200, retryAfterMs));
        expect(dueAt(structuredClone(fact))).toBe(dueAt(fact));
      }),
      { seed: 3 },
    );
  });

  it('spreads deliveries that fail together over the whole window', () => {
    const tenths = new Array(10).fill(0);
    for (let sequence = 1; sequence <= 1000; sequence++) {
      tenths[Math.min(9, Math.floor((dueAt(failed({ status: 500 }, { sequence })) - 800) / 40))]++;
    }
    expect(Math.min(...tenths)).toBeGreaterThan(60);
  });

  it('is no later than the maximum age', () => {
    expect(dueAt(failed({ status: 429, retryAfterMs: 8 * HOUR }, {}, 71 * HOUR))).toBe(72 * HOUR);
  });
});

describe('Retry-After', () => {
  const now = Date.parse('2026-07-04T09:00:00Z');

  it.each([
    ['3', 3000],
    [' 0 ', 0],
    ['99999999999', 8 * HOUR],
    ['Sat, 04 Jul 2026 09:02:00 GMT', 2 * MINUTE],
    ['Saturday, 04-Jul-26 09:02:00 GMT', 2 * MINUTE],
    ['Sat Jul  4 09:02:00 2026', 2 * MINUTE],
    ...['Sat, 04 Jul 2026 08:00:00 GMT', '-1', 'later', '', '1e3', 'Sat, soon'].map((junk) => [junk, undefined]),
  ])('reads %j as %s', (header, waitMs) => {
    expect(parseRetryAfter(header, now)).toBe(waitMs);
  });

  it('gives a bounded wait or nothing for any text', () => {
    const header = fc.oneof(
      fc.string(),
      fc.bigInt().map(String),
      fc.date().map((date) => date.toUTCString()),
    );
    fc.assert(
      fc.property(header, (text) => {
        const waitMs = parseRetryAfter(text, now) ?? 0;
        return waitMs >= 0 && waitMs <= 8 * HOUR;
      }),
      { seed: 4, numRuns: 2000 },
    );
  });
});

it('carries a retry through the tiers in few hops, never early, and late by at most 0.5 s or 0.5%', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 10 * HOUR }), (due_at) => {
      let [now, hops] = [0, 0];
      for (let tier; (tier = nextTier({ failed_at: 0, due_at }, now)); hops++) now += tier.delayMs;
      expect(now).toBeGreaterThanOrEqual(due_at);
      expect(now - due_at).toBeLessThanOrEqual(Math.max(500, due_at / 200));
      expect(hops).toBeLessThan(25);
    }),
    { seed: 5, numRuns: 2000 },
  );
});
