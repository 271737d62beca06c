import fc from 'fast-check';
import { attemptId, parseAttemptId } from './attempt-id';

const counted = fc.integer({ min: 1, max: 1_000_000 });
const keys = fc.record({
  endpoint: fc.integer({ min: 1, max: 2 ** 31 - 1 }),
  sequence: fc.integer({ min: 1, max: 2 ** 50 }),
  started_at: fc.date({ min: new Date(0), max: new Date('2500-01-01'), noInvalidDate: true }),
  run: counted,
  attempt: counted,
});

it('reads back the key that an id was made from', () => {
  fc.assert(
    fc.property(keys, (key) => expect(parseAttemptId(attemptId(key))).toEqual(key)),
    { seed: 1 },
  );
});

it.each(['', 'att_', `dlv_${'0'.repeat(33)}`, `att_${'z'.repeat(33)}`, `att_${'A'.repeat(33)}`])(
  'finds no key in %j',
  (id) => expect(parseAttemptId(id)).toBeUndefined(),
);
