import fc from 'fast-check';
import { toRfc3339 } from './add-row';
import { sees } from './mark-dispatched';
import { publicationName } from './names';

it.each([
  ['2026-07-04 09:14:22.123456+00', '2026-07-04T09:14:22.123456+00:00'],
  ['2026-07-04 09:14:22-03', '2026-07-04T09:14:22-03:00'],
  ['2026-07-04T09:14:22+05:30', '2026-07-04T09:14:22+05:30'],
  ['2026-07-04 09:14:22', '2026-07-04T09:14:22Z'],
])('writes the time %s as %s', (printed, expected) => {
  expect(toRfc3339(printed)).toBe(expected);
});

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

it('gives each outbox a name of its own that is safe in SQL', () => {
  const name = fc.stringMatching(/^[\w-]{1,64}$/);
  const property = fc.property(name, (outbox) => {
    expect(publicationName(outbox)).toMatch(/^[a-z0-9_]{1,49}$/);
    const likeness = outbox.toLowerCase().replaceAll('-', '_');
    expect(publicationName(likeness) === publicationName(outbox)).toBe(likeness === outbox);
  });
  fc.assert(property, { seed: 1 });
});
