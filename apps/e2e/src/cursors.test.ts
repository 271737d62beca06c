import fc from 'fast-check';
import { startSurehook } from '#surehook/testing';

let surehook;
beforeAll(async () => {
  surehook = await startSurehook({ services: ['control ingest history recovery'] });
  await surehook.api.createEndpoint({ tenant_id: 'acme', url: 'http://127.0.0.1:1/' });
  await surehook.api.createEndpoint({ tenant_id: 'acme', url: 'http://127.0.0.1:1/' });
  for (const id of ['e1', 'e2']) await surehook.api.publish({ tenant_id: 'acme', id });
});
afterAll(() => surehook.stop());

const edge = fc.constantFrom(
  -1,
  0,
  0.5,
  2 ** 31 - 1,
  2 ** 31,
  2 ** 47,
  2 ** 53 - 1,
  -(2 ** 53 - 1),
  1e300,
  '\0',
  '\ud800',
);
const value = fc.oneof(edge, fc.integer(), fc.string({ unit: 'binary' }), fc.jsonValue({ maxDepth: 1 }));

/** Any text, any position, and a real position with one field spoiled. */
function cursorsLike(real) {
  const position = real && JSON.parse(Buffer.from(real, 'base64url').toString());
  const fields = position instanceof Object ? Object.keys(position) : ['any'];
  const spoiled = fc.tuple(fc.constantFrom(...fields), value).map(([name, to]) => ({ ...position, [name]: to }));
  const encoded = fc.oneof(value, spoiled).map((any) => Buffer.from(JSON.stringify(any)).toString('base64url'));
  return fc.oneof(fc.string({ unit: 'binary' }), { arbitrary: encoded, weight: 5 });
}

it.each([
  'events?tenant_id=acme&',
  'events?tenant_id=acme&order=desc&',
  'events/e1/deliveries?tenant_id=acme&',
  'deliveries?',
  'dead-letters?',
  'endpoints?',
  'event-types?',
  'keys?',
  'rejected-inputs?',
  'replays?',
  'tenants?',
])('answers any cursor of %s with a page or a refusal that names it', async (list) => {
  const { next_cursor } = await surehook.api.ok('GET', `/v1/${list}limit=1`);
  const isHandled = fc.asyncProperty(cursorsLike(next_cursor), async (cursor) => {
    const { status, body } = await surehook.api.get(`/v1/${list}${new URLSearchParams({ cursor })}`);
    expect(status === 200 ? 'page' : body.code).toMatch(/^(page|invalid_cursor|cursor_mismatch|cursor_expired)$/);
  });
  await fc.assert(isHandled, { seed: 9, numRuns: 150 });
});
