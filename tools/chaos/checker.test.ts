import { Checker, hashOf } from './checker';

const shop = { id: 'ep_shop', name: 'shop', tenant: 'acme', wants: ({ type }) => type === 'paid' };
const rival = { ...shop, id: 'ep_rival', name: 'rival', tenant: 'globex' };
const event = (id, sequence, data = 1) => ({ id, sequence, data });
const body = (...fields) => JSON.stringify(event(...fields));

function cleanRun(expires = false) {
  const checker = new Checker(expires);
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
  ['a of acme reached rival', (checker) => checker.received(rival, 'a', body('a', 1), false)],
  ['a of acme is in the feed of globex', (checker) => checker.read('globex', event('a', 1))],
  ['The feed of acme refused a cursor at 2, which Postgres had kept', (checker) => checker.startedOver('acme')],
  ['a is in the feed twice', (checker) => checker.read('acme', event('a', 3))],
])('finds that %s', (violation, misbehave) => {
  const checker = cleanRun();
  misbehave(checker);
  expect(checker.violations()).toContain(violation);
});

it.each([
  ['subject', ['d overtook c at shop (x)']],
  ['endpoint', ['e overtook d at shop (endpoint)', 'd overtook c at shop (endpoint)']],
])('judges an endpoint that is ordered by %s by what it took first', (ordering, violations) => {
  const [checker, ordered] = [new Checker(), { ...shop, ordering }];
  const events = { c: [1, 'x'], d: [2, 'x'], e: [3, 'y'] };
  for (const [id, [, subject]] of Object.entries(events)) {
    checker.sent({ id, subject, tenant: 'acme', type: 'paid', data: '1' });
  }
  for (const id of 'edcdc') checker.received(ordered, id, body(id, events[id][0]), true);
  expect(checker.violations().filter((text) => text.includes('overtook'))).toEqual(violations);
});

describe('when Postgres has lost an event and an endpoint', () => {
  function afterLoss() {
    const [checker, doomed] = [cleanRun(), { ...shop, id: 'ep_doomed', name: 'doomed' }];
    checker.subscribers.push(doomed);
    sendC(checker);
    checker.received(shop, 'c', body('c', 3), true);
    checker.read('acme', event('c', 3));
    const events = [{ id: 'c', hash: hashOf(body('c', 3)) }];
    const again = checker.lose({ events, endpoints: ['ep_doomed'], toSendAgain: ['c'] });
    checker.sent({ id: 'd', tenant: 'acme', type: 'voided', data: '1' });
    return { checker, doomed, again };
  }

  it('passes a run that starts its reader over and delivers the event anew', () => {
    const { checker, doomed, again } = afterLoss();
    expect(again).toMatchObject([{ id: 'c' }]);
    checker.received(doomed, 'c', body('c', 3), true);
    checker.startedOver('acme');
    ['a', 'b', 'd', 'c'].forEach((id, index) => checker.read('acme', event(id, index + 1)));
    checker.received(shop, 'c', body('c', 4), true);
    expect(checker.violations()).toEqual([]);
    expect([checker.owed(), checker.taken, checker.inFeed, checker.lostByPostgres]).toEqual([2, 2, 4, 1]);
  });

  it.each([
    ['c never reached shop', (checker) => checker.received(shop, 'c', body('c', 3), true)],
    ['c of acme reached rival', (checker) => checker.received(rival, 'c', body('c', 3), true)],
    [
      'c reached doomed, which no longer exists',
      (checker, doomed) => checker.received(doomed, 'c', body('c', 4), true),
    ],
    ['d is not in the feed', (checker) => checker.read('acme', event('c', 4))],
    ['a had another body at shop', (checker) => checker.received(shop, 'a', body('a', 5), true)],
  ])('still finds that %s', (violation, misbehave) => {
    const { checker, doomed } = afterLoss();
    misbehave(checker, doomed);
    expect(checker.violations()).toContain(violation);
  });
});

it('owes an endpoint nothing that was sent before it was made', () => {
  const [checker, late] = [cleanRun(), { ...shop, name: 'late' }];
  checker.subscribe(late);
  expect(checker.violations()).toEqual([]);
  checker.received(late, 'a', body('a', 1), true);
  sendC(checker);
  expect(checker.violations()).toEqual(
    expect.arrayContaining(['a reached late, which did not subscribe', 'c never reached late']),
  );
});

it.each([
  [true, 3, []],
  [true, 5, ['The feed of acme went from 0 to 5']],
  [false, 3, ['The feed of acme went from 0 to 3']],
])(
  'lets a reader that starts over skip only what it has read, if events expire (%s, %i)',
  (expires, next, violations) => {
    const checker = cleanRun(expires);
    sendC(checker, 'voided');
    checker.read('acme', event('c', 3));
    checker.lose({ events: [{ id: 'c', hash: hashOf(body('c', 3)) }], endpoints: [], toSendAgain: [] });
    checker.startedOver('acme');
    checker.read('acme', event('c', next, 1));
    expect(checker.violations().filter((violation) => violation.includes('went from'))).toEqual(violations);
  },
);
