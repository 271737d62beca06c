import fc from 'fast-check';
import { Capacity } from './capacity';

const QUIET = 0;
const [SMALL, LARGE, LARGEST] = [1000, 640_000, 2 ** 20];
const claim = (changes) => ({
  ...{ tenant: QUIET, bytes: SMALL, repeat: false, hanging: false, idleEndpoint: false },
  ...changes,
});
const nobody = () => undefined;
const nextTurn = () => new Promise(setImmediate);

/** Starts requests that are never answered, and gives how many. */
function hang(capacity, changes, most = Infinity) {
  let taken = 0;
  for (; taken < most && !capacity.take(claim(changes), nobody); taken++) capacity.loaded(claim(changes));
  return taken;
}

const greedy = (tenants, bytes) =>
  fc.array(
    fc.record({
      tenant: fc.integer({ min: 1, max: tenants }),
      bytes,
      idleEndpoint: fc.boolean(),
      most: fc.constantFrom(1, 16, 100, Infinity),
    }),
    { maxLength: 3 * tenants, size: 'max' },
  );

it.each([
  ['a small body', 250, SMALL],
  ['the largest body', 15, LARGEST],
])('has room for %s of one more tenant, whatever %i others hold', (_, tenants, bytes) => {
  const leavesRoom = (steps) => {
    const capacity = new Capacity(2000);
    for (const { most, ...changes } of steps) hang(capacity, changes, most);
    for (let tenant = 1; tenant <= tenants; tenant++) hang(capacity, { tenant, bytes, idleEndpoint: true });
    expect(capacity.socketsInUse).toBeLessThan(2000);
    expect(capacity.take(claim({ bytes }), nobody)).toBeUndefined();
  };
  fc.assert(fc.property(greedy(tenants, fc.constantFrom(SMALL, 40_000, LARGE, LARGEST)), leavesRoom), { seed: 10 });
});

it.each([
  [1, LARGE],
  [21, SMALL],
  [21, LARGEST],
])('gives a neighbour 16 sockets and a large body beside %i tenants that hang 100 bodies of %i', (tenants, bytes) => {
  const capacity = new Capacity(2000);
  for (let tenant = 1; tenant <= tenants; tenant++) hang(capacity, { tenant, bytes, idleEndpoint: true }, 100);
  expect(hang(capacity, { bytes: LARGEST }, 1) + hang(capacity, {}, 15)).toBe(16);
});

it("gives an endpoint its first socket even when its tenant's other endpoints hold their share", () => {
  const capacity = new Capacity(2000);
  expect([1, 2, 3].map((tenant) => hang(capacity, { tenant }))).toEqual([1000, 333, 111]);
  expect(capacity.take(claim({ tenant: 1, idleEndpoint: true }), nobody)).toBeUndefined();
});

it.each([
  [{}, 100, 'sockets'],
  [{ hanging: true }, 50, 'sockets'],
  [{ repeat: true }, 75, 'sockets'],
  [{ bytes: LARGEST }, 3, 'memory'],
])('lets any number of tenants start %j %i times with 100 sockets', (changes, most, shortage) => {
  const capacity = new Capacity(100);
  let tenant = 1;
  while (hang(capacity, { ...changes, tenant }, 1)) tenant++;
  expect([tenant - 1, capacity.take(claim(changes), nobody)]).toEqual([most, shortage]);
});

it('lets a body that is larger than all its memory go alone', () => {
  expect(hang(new Capacity(2), { bytes: LARGEST })).toBe(1);
});

it.each([
  [SMALL, 85],
  [LARGEST, 2],
])("loads a tenant's bodies of %i bytes %i at a time, and a neighbour's beside them", (bytes, most) => {
  const capacity = new Capacity(2000);
  const burst = claim({ tenant: 1, bytes, idleEndpoint: true });
  for (let taken = 0; taken < most; taken++) expect(capacity.take(burst, nobody)).toBeUndefined();
  expect([capacity.take(burst, nobody), capacity.take(claim({ bytes }), nobody)]).toEqual(['loads', undefined]);
});

it('wakes the refused in turn, and none that would be refused again', async () => {
  const capacity = new Capacity(2);
  for (const tenant of [1, 2]) hang(capacity, { tenant });
  const woken = [];
  const ask = (name, tenant) => {
    const wake = () => (woken.push(name), hang(capacity, { tenant }, 1));
    capacity.take(claim({ tenant }), wake);
  };
  ask('3a', 3);
  ask('3b', 3);
  ask('4', 4);
  for (const tenant of [1, 3, 4]) {
    capacity.give(claim({ tenant }));
    await nextTurn();
  }
  expect(woken).toEqual(['3a', '4', '3b']);
});
