import fc from 'fast-check';
import { pageById } from './paging';

const lists = fc.record({
  ids: fc.uniqueArray(fc.stringMatching(/^[a-zA-Z0-9]{1,3}$/), { minLength: 1 }),
  limit: fc.integer({ min: 1, max: 5 }),
  order: fc.constantFrom('asc', 'desc'),
});

it('gives each item once going forward, and in the same order going back', () =>
  fc.assert(
    fc.asyncProperty(lists, async ({ ids, limit, order }) => {
      const read = (iterator?) =>
        pageById(
          ids.map((id) => ({ id })),
          { limit, order, iterator },
        );
      const expected = order === 'asc' ? ids.toSorted() : ids.toSorted().reverse();
      let page = await read();
      const forward = [...page.data];
      while (!page.done) forward.push(...(page = await read(page.iterator)).data);
      const back = [...page.data];
      do back.unshift(...(page = await read(page.prevIterator)).data);
      while (!page.done);
      for (const items of [forward, back]) expect(items.map(({ id }) => id)).toEqual(expected);
    }),
    { seed: 1 },
  ));

it('says with a limit of 0 whether there is more', async () => {
  expect(await pageById([{ id: 'a' }], { limit: 0, order: 'asc' })).toEqual({ data: [], iterator: null, done: false });
});
