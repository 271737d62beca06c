import fc from 'fast-check';
import { assign } from './assign';

const counts = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1, maxLength: 4 });
const topicsOf = (counts) => new Map(counts.map((count, index) => [`t${index}`, count]));
const membersOf = (size, topics, before = new Map()) =>
  Array.from({ length: size }, (_, i) => ({
    id: `m${i}`,
    topics: [...topics.keys()],
    owned: before.get(`m${i}`) ?? {},
  }));
const size = fc.integer({ min: 1, max: 8 });

it('gives each partition one owner, evenly, whatever was owned before', () => {
  fc.assert(
    fc.property(counts, size, size, (counts, first, second) => {
      const topics = topicsOf(counts);
      const shares = [...assign(membersOf(second, topics, assign(membersOf(first, topics), topics)), topics).values()];
      for (const [topic, count] of topics) {
        const sizes = shares.map((share) => share[topic].length);
        expect(shares.flatMap((share) => share[topic]).sort((a, b) => a - b)).toEqual([...Array(count).keys()]);
        expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
      }
    }),
    { seed: 1 },
  );
});

it('moves partitions only to the member that joins', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 50 }), size, (count, members) => {
      const topics = topicsOf([count]);
      const before = assign(membersOf(members, topics), topics);
      const after = assign(membersOf(members + 1, topics, before), topics);
      for (const [id, { t0 }] of before) expect(t0).toEqual(expect.arrayContaining(after.get(id).t0));
    }),
    { seed: 1 },
  );
});

it('gives a topic only to the members that read it', () => {
  const members = [
    { id: 'old', topics: ['t0'], owned: {} },
    { id: 'new', topics: ['t0', 't1'], owned: {} },
  ];
  const shares = assign(members, topicsOf([2, 2]));
  expect([shares.get('old').t1, shares.get('new').t1]).toEqual([undefined, [0, 1]]);
});
