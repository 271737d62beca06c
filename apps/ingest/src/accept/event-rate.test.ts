import fc from 'fast-check';
import { drained, msUntilRoom } from './event-rate';

it('admits no more than the rate and one burst, and admits a request that waited as long as it was told', () => {
  const request = fc.record({ afterMs: fc.nat(300), count: fc.integer({ min: 1, max: 40 }) });
  fc.assert(
    fc.property(fc.constantFrom(0.5, 1, 7, 100), fc.array(request, { size: 'medium' }), (perSecond, requests) => {
      let [rate, now, admitted] = [{ perSecond, used: 0 }, 0, 0];
      for (const { afterMs, count } of requests) {
        [rate, now] = [drained(rate, afterMs), now + afterMs];
        const waitMs = msUntilRoom(rate, count);
        expect(msUntilRoom(drained(rate, waitMs + 1), count)).toBe(0);
        if (waitMs > 0) continue;
        [rate.used, admitted] = [rate.used + count, admitted + count];
        expect(admitted).toBeLessThanOrEqual((perSecond * now) / 1000 + Math.max(perSecond, count) + 1e-6);
      }
    }),
    { seed: 13, numRuns: 200 },
  );
});

it('does not go on refusing after the clock has stepped back', () => {
  expect(msUntilRoom(drained({ perSecond: 1, used: 1 }, -3_600_000), 1)).toBe(0);
});
