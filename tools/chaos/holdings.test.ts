import { lossBetween } from './holdings';

const event = (id) => ({ id, hash: `hash of ${id}` });
const row = (id, waiting = false) => ({ id, waiting });
const holdings = (some) => ({ events: [], endpoints: [], outbox: [], ...some });

it('finds the events and endpoints that only the old Postgres held', () => {
  const before = holdings({ events: [event('kept'), event('lost')], endpoints: [{ id: 'ep_1' }, { id: 'ep_2' }] });
  const after = holdings({ events: [event('kept')], endpoints: [{ id: 'ep_1' }] });
  expect(lossBetween(before, after)).toEqual({ events: [event('lost')], endpoints: ['ep_2'], toSendAgain: ['lost'] });
});

it.each([
  ['is lost before its event was stored', { outbox: [row('a', true)] }, {}, ['a']],
  ['is lost with its event', { outbox: [row('a')], events: [event('a')] }, {}, ['a']],
  ['stays marked while its event is lost', { outbox: [row('a')], events: [event('a')] }, { outbox: [row('a')] }, ['a']],
  ['waits again', { outbox: [row('a')], events: [event('a')] }, { outbox: [row('a', true)] }, []],
  ['stays marked, and its event was never stored', { outbox: [row('a')] }, { outbox: [row('a')] }, []],
])('knows whether to publish again when an outbox row %s', (_, before, after, ids) => {
  expect(lossBetween(holdings(before), holdings(after)).toSendAgain).toEqual(ids);
});
