import { Turns } from './turns';

const takeMany = async (turns, tenant) =>
  (await Promise.all(Array.from({ length: 16 }, () => turns.take(tenant, 1)))).filter(Boolean).length;

it('leaves connections for the next tenant, however many the others ask for', async () => {
  const turns = new Turns(8);
  const given = [];
  for (const tenant of 'abcdef') given.push(await takeMany(turns, tenant));
  expect(given).toEqual([3, 2, 1, 1, 1, 0]);
});

it('serves waiting tenants in turn', async () => {
  const [turns, order] = [new Turns(1), []];
  const read = async (tenant) => {
    await turns.take(tenant, 60_000);
    order.push(tenant);
    turns.end(tenant);
  };
  await Promise.all([...'aaaabbc'].map(read));
  expect(order.join('')).toBe('aabcaba');
});
