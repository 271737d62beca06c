import fc from 'fast-check';
import { readList, writeList } from './comma-list';

it('splits at commas alone', () => {
  expect(readList(' Order Created,invoice.* ,, "x,y", ')).toEqual(['Order Created', 'invoice.*', 'x,y']);
});

it('reads back any list that it wrote', () => {
  const entry = fc.string({ unit: fc.constantFrom('a', ' ', ',', '"', '\\', '\u00a0', '😀'), minLength: 1 });
  const roundTrip = fc.property(fc.array(entry), (list) => void expect(readList(writeList(list))).toEqual(list));
  fc.assert(roundTrip, { seed: 1, numRuns: 1000 });
});
