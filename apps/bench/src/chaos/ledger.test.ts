import { Ledger } from './ledger';

const shop = { name: 'shop', tenant: 'acme', wants: (type) => type === 'paid' };
const event = (id, sequence, data = 1) => ({ id, sequence, data });
const body = (...fields) => JSON.stringify(event(...fields));

function cleanRun() {
  const ledger = new Ledger();
  ledger.subscribers.push(shop);
  ledger.sent({ id: 'a', tenant: 'acme', type: 'paid', data: '1' });
  ledger.sent({ id: 'b', tenant: 'acme', type: 'voided', data: '1' });
  ledger.received(shop, 'a', body('a', 1), true);
  ledger.read('acme', event('a', 1));
  ledger.read('acme', event('b', 2));
  return ledger;
}

it('counts a repeat without holding it against the run', () => {
  const ledger = cleanRun();
  ledger.received(shop, 'a', body('a', 1), true);
  expect([ledger.violations(), ledger.duplicates, ledger.owed()]).toEqual([[], 1, 1]);
});

const sendC = (ledger, type = 'paid') => ledger.sent({ id: 'c', tenant: 'acme', type, data: '1' });

it.each([
  ['c never reached shop', (ledger) => (sendC(ledger), ledger.received(shop, 'c', body('c', 3), false))],
  ['c is not in the feed', (ledger) => sendC(ledger, 'voided')],
  ['r was never committed, yet reached shop', (ledger) => ledger.received(shop, 'r', body('r', 3), true)],
  ['a had another body at shop', (ledger) => ledger.received(shop, 'a', body('a', 7), true)],
  ['c had other data at shop', (ledger) => (sendC(ledger), ledger.received(shop, 'c', body('c', 3, 2), true))],
  ['b reached shop, which did not subscribe', (ledger) => ledger.received(shop, 'b', body('b', 2), true)],
  ['The feed of acme went from 2 to 4', (ledger) => (sendC(ledger), ledger.read('acme', event('c', 4)))],
  ['a is in the feed twice', (ledger) => ledger.read('acme', event('a', 3))],
])('finds that %s', (violation, misbehave) => {
  const ledger = cleanRun();
  misbehave(ledger);
  expect(ledger.violations()).toContain(violation);
});
