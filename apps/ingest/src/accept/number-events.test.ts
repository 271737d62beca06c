import fc from 'fast-check';
import { numberEvents } from './number-events';

const feed = (routes = []) => ({ stream: 1, lastSequence: 0, acceptedAt: new Date(0), routes, known: new Map() });
const candidate = ({ id, apiVersion = '1', ...input }) => ({
  id,
  apiVersion,
  input: { type: 't', data: '1', ...input },
});

it('leaves no gap and no id twice, whatever repeats, clashes and is rolled back', () => {
  const event = fc.record({
    tenantId: fc.constantFrom('a', 'b'),
    id: fc.nat(12).map(String),
    data: fc.constantFrom('1', '2'),
  });
  const submission = fc.record({ candidates: fc.array(event.map(candidate), { maxLength: 4 }), atomic: fc.boolean() });
  fc.assert(
    fc.property(fc.array(submission), (submissions) => {
      const feeds = new Map([
        ['a', feed()],
        ['b', feed()],
      ]);
      const rows = [];
      for (const given of submissions) {
        const before = rows.length;
        const answers = numberEvents(given, feeds, rows);
        const refused = given.atomic && answers.some((answer) => answer.clash);
        expect(rows.length - before).toBe(refused ? 0 : answers.filter((answer) => answer.duplicate === false).length);
      }
      for (const one of feeds.values()) {
        const own = rows.filter((row) => row.feed === one);
        expect(own.map((row) => JSON.parse(row.body).sequence)).toEqual(own.map((_, index) => index + 1));
        expect(new Set(own.map((row) => row.id)).size).toBe(one.lastSequence);
      }
    }),
    { seed: 8, numRuns: 500 },
  );
});

it.each([
  [{ type: 'invoice.paid' }, [1, 2, 3]],
  [{ type: 'invoice.payment.failed', apiVersion: '2' }, [1, 2, 4]],
  [{ type: 'invoices' }, [1]],
  [{ type: 'order.placed', testEndpoint: 3 }, [3]],
])('routes %j to the endpoints %j', (input, endpoints) => {
  const routes = [
    { endpoint: 1, event_types: null, api_versions: null },
    { endpoint: 2, event_types: ['invoice.*'], api_versions: null },
    { endpoint: 3, event_types: ['invoice.paid'], api_versions: null },
    { endpoint: 4, event_types: ['*'], api_versions: ['2'] },
  ];
  const rows = [];
  numberEvents({ candidates: [candidate({ id: 'e', tenantId: 'a', ...input })] }, new Map([['a', feed(routes)]]), rows);
  expect(rows[0].endpoints).toEqual(endpoints);
});
