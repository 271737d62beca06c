import { eventually, Install, startSurehook, uniqueName } from '#surehook/testing';

let surehook: Install;

beforeAll(async () => {
  surehook = await startSurehook({ services: ['control ingest history'] });
});
afterAll(() => surehook?.stop());

const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
const sequencesOf = (events) => events.map(({ sequence }) => sequence);
const sequences = async (query) => sequencesOf(await surehook.api.list('/v1/events', query));
const STREAM = '(SELECT stream FROM surehook.streams WHERE tenant_id = $1)';

async function feedOf(count: number, fields?: (n: number) => object, tenant_id = uniqueName()) {
  const events = range(1, count).map((n) => ({ tenant_id, type: 'invoice.paid', data: { n }, ...fields?.(n) }));
  await surehook.api.ok('POST', '/v1/events/batch', { events });
  return tenant_id;
}

it('gives back the bytes that were published, as soon as they are accepted', async () => {
  const tenant_id = uniqueName();
  const data = '{"id":9007199254740993, "p":1.10,"z":1,"10":2,"2":3,"s":"a\\u0000b é😀\u2028"}';
  const { id } = await surehook.api.ok('POST', '/v1/events', `{"tenant_id":"${tenant_id}","type":"t","data":${data}}`);
  const one = await surehook.api.get(`/v1/events/${id}`);
  expect(one.headers['content-type']).toMatch(/^application\/json/);
  expect(one.text.endsWith(`"data":${data}}`)).toBe(true);
  expect((await surehook.api.get('/v1/events', { tenant_id })).text).toContain(`[${one.text}]`);
});

it('pages through one batch of 250 by 7 and by 1, in either order, with each event once', async () => {
  const tenant_id = await feedOf(250);
  expect(await sequences({ tenant_id, limit: '7' })).toEqual(range(1, 250));
  expect(await sequences({ tenant_id, limit: '1' })).toEqual(range(1, 250));
  expect(await sequences({ tenant_id, limit: '7', order: 'desc' })).toEqual(range(1, 250).reverse());
});

it('skips nothing for a reader that starts on an empty feed and tails while 8 writers publish', async () => {
  const tenant_id = uniqueName();
  let cursor = (await surehook.api.get('/v1/events', { tenant_id })).body.next_cursor;
  const writers = range(1, 8).map(async () => {
    for (let n = 0; n < 40; n++) await surehook.api.publish({ tenant_id });
  });
  const seen: number[] = [];
  await eventually(async () => {
    const { body } = await surehook.api.get('/v1/events', { tenant_id, cursor });
    seen.push(...sequencesOf(body.data));
    cursor = body.next_cursor;
    return seen.at(-1) === 320;
  });
  await Promise.all(writers);
  expect(seen).toEqual(range(1, 320));
});

it('filters by type, subject, endpoint, position and time of acceptance', async () => {
  const { id: endpoint_id, tenant_id } = await surehook.api.createEndpoint({
    tenant_id: uniqueName(),
    url: 'http://127.0.0.1:9/',
    event_types: ['even'],
  });
  await feedOf(6, (n) => ({ type: n % 2 ? 'odd' : 'even', subject: n > 3 ? 'late' : 'early' }), tenant_id);
  const { accepted_at } = await surehook.api.publish({ tenant_id, created: '2001-01-01T00:00:00Z' });
  const filtered = (query) => sequences({ tenant_id, limit: '2', ...query });

  expect(await filtered({ type: 'odd' })).toEqual([1, 3, 5]);
  expect(await filtered({ type: 'inv*' })).toEqual([7]);
  expect(await filtered({ subject: 'late', type: 'even' })).toEqual([4, 6]);
  expect(await filtered({ after_sequence: '4' })).toEqual([5, 6, 7]);
  expect(await filtered({ since: accepted_at })).toEqual([7]);
  expect(await filtered({ until: accepted_at })).toEqual(range(1, 6));
  expect(await sequences({ endpoint_id, type: 'ev*' })).toEqual([2, 4, 6]);
  expect(await sequences({ endpoint_id, limit: '2' })).toEqual([2, 4, 6]);
  expect(await filtered({ endpoint_id, order: 'desc', subject: 'late' })).toEqual([6, 4]);
});

it("finds events by the producer's id where that had to be hashed", async () => {
  const [tenantid, id] = [uniqueName(), `${uniqueName()}.1/a`];
  for (const source of ['/shop', '/billing']) {
    const event = { specversion: '1.0', id, source, type: 't', tenantid, data: source };
    await surehook.api.post('/v1/events', event, { 'content-type': 'application/cloudevents+json' });
  }
  await surehook.api.publish({ tenant_id: tenantid });
  expect(await sequences({ tenant_id: tenantid, original_id: id, limit: '1', order: 'desc' })).toEqual([2, 1]);
  expect((await surehook.api.get(`/v1/events/${encodeURIComponent(id)}`)).body.data).toBe('/shop');
});

it('ends a page early rather than hold many large events at once', async () => {
  const tenant_id = await feedOf(10, () => ({ data: 'x'.repeat(1_040_000) }));
  const { body } = await surehook.api.get('/v1/events', { tenant_id });
  expect([body.data.length, body.has_more]).toEqual([9, true]);
  expect(await sequences({ tenant_id, cursor: body.next_cursor })).toEqual([10]);
});

it('answers 410 once events after a position are purged, and goes on from the oldest that was spared', async () => {
  const tenant_id = await feedOf(6);
  const { next_cursor: cursor } = (await surehook.api.get('/v1/events', { tenant_id, limit: '1' })).body;
  await surehook.sql(`DELETE FROM surehook_ingest.events WHERE stream = ${STREAM} AND sequence IN (1, 2, 4)`, [
    tenant_id,
  ]);
  await surehook.sql('UPDATE surehook_ingest.streams SET purged_through = 4 WHERE tenant_id = $1', [tenant_id]);

  const { status, body } = await surehook.api.get('/v1/events', { tenant_id, cursor });
  expect([status, body.code, body.oldest_sequence]).toEqual([410, 'cursor_expired', 3]);
  expect(await sequences({ tenant_id, cursor: body.oldest_cursor, limit: '1' })).toEqual([3, 5, 6]);
  expect((await surehook.api.get('/v1/events', { tenant_id, after_sequence: '3' })).status).toBe(410);
  expect(await sequences({ tenant_id, after_sequence: '4' })).toEqual([5, 6]);
});

it('answers 410 when a restored database has lost the event at the cursor, or given its place to another', async () => {
  const tenant_id = await feedOf(3);
  const { next_cursor: cursor } = (await surehook.api.get('/v1/events', { tenant_id })).body;
  const resume = async () => (await surehook.api.get('/v1/events', { tenant_id, cursor })).body.code;
  await surehook.sql(`DELETE FROM surehook_ingest.events WHERE stream = ${STREAM} AND sequence = 3`, [tenant_id]);
  await surehook.sql('UPDATE surehook_ingest.streams SET last_sequence = 2 WHERE tenant_id = $1', [tenant_id]);
  expect(await resume()).toBe('cursor_mismatch');
  await feedOf(2, undefined, tenant_id);
  expect(await resume()).toBe('cursor_mismatch');
});

it('asks the admin for the tenant only where an id is not enough', async () => {
  const id = uniqueName();
  const tenant_id = await feedOf(1, () => ({ id }));
  await feedOf(1, () => ({ id, type: 'other' }));
  expect((await surehook.api.get(`/v1/events/${id}`)).body.errors).toMatchObject([{ path: 'tenant_id' }]);
  expect((await surehook.api.get(`/v1/events/${id}`, { tenant_id })).body.type).toBe('invoice.paid');
  expect((await surehook.api.get('/v1/events')).body.errors).toMatchObject([{ path: 'tenant_id' }]);
});

it.each([
  ['cursor', 'bm90IGpzb24'],
  ['limit', '1001'],
  ['since', 'yesterday'],
  ['after_sequence', '1e30'],
  ['subject', 'a\0b'],
  ['offset', '1'],
])('refuses %s=%j by name', async (path, value) => {
  const { status, body } = await surehook.api.get('/v1/events', { tenant_id: 'any', [path]: value });
  expect([status, body.errors[0].path]).toEqual([400, path]);
});
