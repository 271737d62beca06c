import { ExactJson } from '#surehook/domain';
import { register } from 'prom-client';
import { FilterSearch } from './filter-search';

const HEAD = new ExactJson('{}');
const route = (filter, event_types = null) => ({
  endpoint: 1,
  event_types,
  api_versions: null,
  channels: null,
  filter,
});
const searchOf = (...texts) =>
  new FilterSearch(texts.map((data) => ({ apiVersion: '1', input: { tenantId: 'acme', type: 't', data } })));

it('needs a search only for the filters that are new and that the event reaches', async () => {
  const search = searchOf('1', '2');
  const [one, two] = ['{"data":1}', '{"data":2}'];
  expect(search.covers(() => [route(null), route(one, ['other'])])).toBe(true);
  expect(search.covers(() => [route(one)])).toBe(false);
  await search.run(() => [route(one)]);
  expect([search.passes(0, one, HEAD), search.passes(1, one, HEAD)]).toEqual([true, false]);
  expect([search.covers(() => [route(one)]), search.covers(() => [route(one), route(two)])]).toEqual([true, false]);
});

it('makes way for other work between filters, and counts those that were too costly', async () => {
  const search = searchOf(JSON.stringify(Array.from({ length: 30_000 }, (_, n) => ({ n }))));
  const costly = (at) => JSON.stringify({ data: { $or: Array.from({ length: 40 }, (_, n) => ({ n: -1 - n - at })) } });
  const routes = [0, 1, 2].map((at) => route(costly(at)));
  let isDone = false;
  const running = search.run(() => routes).then(() => (isDone = true));
  await new Promise((resolve) => setImmediate(resolve));
  expect(isDone).toBe(false);
  await running;
  expect(search.passes(0, costly(0), HEAD)).toBe(true);
  expect(await register.getSingleMetricAsString('surehook_filters_too_costly_total')).toMatch(/ 3$/);
});
