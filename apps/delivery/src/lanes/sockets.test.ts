import fc from 'fast-check';
import { Sockets } from './sockets';

const claim = (changes) => ({ tenant: 0, sockets: 1, repeat: false, hanging: false, first: false, ...changes });
const nobody = () => undefined;

function takeAll(sockets, changes) {
  let taken = 0;
  while (sockets.take(claim(changes), nobody)) taken++;
  return taken;
}

it('leaves a socket for one more tenant, however greedy the others are', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 50 }), (greedy) => {
      const sockets = new Sockets(200);
      for (let round = 0; round < 200; round++) {
        for (let tenant = 1; tenant <= greedy; tenant++) sockets.take(claim({ tenant }), nobody);
      }
      expect(sockets.take(claim(), nobody)).toBe(true);
    }),
    { seed: 10 },
  );
});

it("gives an endpoint its first socket even when its tenant's other endpoints hold their share", () => {
  const sockets = new Sockets(100);
  expect(takeAll(sockets, {})).toBe(50);
  expect(sockets.take(claim({ first: true }), nobody)).toBe(true);
});

it.each([
  [{ hanging: true }, 50],
  [{ repeat: true }, 75],
  [{ sockets: 32 }, 3],
])('stops %j at %i of 100', (changes, most) => {
  expect(takeAll(new Sockets(100), { first: true, ...changes })).toBe(most);
});

it('wakes whoever was refused when a socket comes back', async () => {
  const sockets = new Sockets(2);
  takeAll(sockets, { first: true });
  const woken = new Promise((wake) => sockets.take(claim(), wake));
  sockets.give(claim());
  await woken;
  expect(sockets.take(claim({ tenant: 1 }), nobody)).toBe(true);
});
