import 'reflect-metadata';
import { allRoutes } from './service-modules';

const repeats = (names: string[]) => names.filter((name, at) => names.indexOf(name) !== at);

it('gives each route one owner', async () => {
  const routes = await allRoutes();
  expect(repeats(routes.map(({ method, path }) => `${method} ${path.replace(/:\w+/g, ':')}`))).toEqual([]);
});

it('declares each route of the API as an operation of its own, without which it would need no key', async () => {
  const routes = (await allRoutes()).filter(({ path }) => path.startsWith('/v1'));
  expect(routes.length).toBeGreaterThan(40);
  expect(routes.filter(({ operation }) => !operation)).toEqual([]);
  expect(repeats(routes.map(({ operation }) => operation!.id))).toEqual([]);
});
