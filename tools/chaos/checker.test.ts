import { Checker } from './checker';

const shop = { name: 'shop', tenant: 'acme', wants: (type) => type === 'paid' };
const event = (id, sequence, data = 1) => ({ id, sequence, data });
const body = (...fields) => JSON.stringify(event(...fields));

function cleanRun() {
  const checker = new Checker();
  checker.subscribers.push(shop);
  checker.sent({ id: 'a', tenant: 'acme', type: 'paid', data: '1' });
  checker.sent({ id: 'b', tenant: 'acme', type: 'voided', data: '1' });
  checker.received(shop, 'a', body('a', 1), true);
  checker.read('acme', event('a', 1));
  checker.read('acme', event('b', 2));
  return checker;
}

it('counts a repeat without holding it against the run', () => {
  const checker = cleanRun();
  checker.received(shop, 'a', body('a', 1), true);
  expect([checker.violations(), checker.duplicates, checker.owed()]).toEqual([[], 1, 1]);
});

const sendC = (checker, type = 'paid') => checker.sent({ id: 'c', tenant: 'acme', type, data: '1' });

it.each([
  ['c never reached shop', (checker) => (sendC(checker), checker.received(shop, 'c', body('c', 3), false))],
  ['c is not in the feed', (checker) => sendC(checker, 'voided')],
  ['r was never committed, yet reached shop', (checker) => checker.received(shop, 'r', body('r', 3), true)],
  ['a had another body at shop', (checker) => checker.received(shop, 'a', body('a', 7), true)],
  ['c had other data at shop', (checker) => (sendC(checker), checker.received(shop, 'c', body('c', 3, 2), true))],
  ['b reached shop, which did not subscribe', (checker) => checker.received(shop, 'b', body('b', 2), true)],
  ['The feed of acme went from 2 to 4', (checker) => (sendC(checker), checker.read('acme', event('c', 4)))],
  ['a is in the feed twice', (checker) => checker.read('acme', event('a', 3))],
])('finds that %s', (violation, misbehave) => {
  const checker = cleanRun();
  misbehave(checker);
  expect(checker.violations()).toContain(violation);
});
