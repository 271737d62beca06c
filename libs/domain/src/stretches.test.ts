import fc from 'fast-check';
import { inChunks } from './stretches';

const sequencesOf = (ranges) =>
  ranges.flatMap(({ stream, above, through }) =>
    Array.from({ length: Math.max(0, through - above) }, (_, index) => `${stream}.${above + index + 1}`),
  );

it('reads each sequence once and in order, in chunks no larger than asked', () => {
  const range = fc.record({ stream: fc.nat(5), above: fc.nat(40), through: fc.nat(40) });
  const property = fc.property(fc.array(range), fc.integer({ min: 1, max: 50 }), (ranges, size) => {
    const chunks = [...inChunks(ranges, size)].map(sequencesOf);
    expect(chunks.flat()).toEqual(sequencesOf(ranges));
    expect(chunks.filter(({ length }) => length === 0 || length > size)).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});
