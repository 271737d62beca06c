import { deliveryId } from '#surehook/domain';
import { Database } from '#surehook/postgres';
import { Settings } from '#surehook/runtime';
import { createInstall, Install } from '#surehook/testing';
import fc from 'fast-check';
import { countOwed } from '../audit/count-owed';
import { DeliveryLog } from './delivery-log';
import { listUntried } from './list-untried';
import { readEvents } from './read-events';
import { windowsOf } from './windows';

// Three tenants with three endpoints each, and events that share milliseconds. Those from 31 on are too young to have
// been listed. Every delivery is in some state by chance: tried or not, replayed or not, routed to or not.
const STATUSES = ['pending', 'succeeded', 'dead', 'cancelled'];
const TYPES = ['a.one', 'a.two', 'a.b.three', 'ab.four', 'odd.*', 'odd.five'];
const anyType = fc.constantFrom('a.one', 'a.*', 'a.b.*', 'odd.*', 'none.*');
const fits = (type, pattern) =>
  !pattern || type === pattern || (pattern.endsWith('.*') && type.startsWith(pattern.slice(0, -1)));
const reasonOf = (status, sequence) => (status === 'dead' ? ['expired', 'exhausted'][sequence % 2] : null);
const NOW = Date.now();
const timeOf = (sequence: number) => NOW + (sequence <= 30 ? -3600_000 : 3600_000) + Math.floor(sequence / 4);
const rarely = <T>(value: fc.Arbitrary<T>) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, value);
const chances = fc.sample(
  fc.record({
    routed: fc.boolean(),
    logged: fc.constantFrom(undefined, ...STATUSES),
    replay: rarely(fc.constantFrom('open', 'cancel', 'logged')),
  }),
  { seed: 1, numRuns: 3 * 3 * 40 },
);
const events = [1, 2, 3].flatMap((stream) =>
  Array.from({ length: 40 }, (_, at) => at + 1).map((sequence) => ({
    stream,
    sequence,
    accepted_at: new Date(timeOf(sequence)),
    id: `e${sequence}`,
    type: TYPES[sequence % TYPES.length],
    subject: `s${sequence % 7}`,
    pairs: [2, 1, 0].map((back) => ({ endpoint: stream * 3 - back, stream, sequence, ...chances.pop()! })),
  })),
);
const owed = events
  .flatMap(({ pairs, ...event }) =>
    pairs.filter(({ routed, replay }) => routed || replay).map((pair) => ({ ...event, ...pair })),
  )
  .map((each) => ({
    ...each,
    status: { open: 'pending', cancel: 'cancelled' }[each.replay!] ?? each.logged ?? 'pending',
  }))
  .sort(
    (a, b) =>
      +b.accepted_at - +a.accepted_at || b.stream - a.stream || b.sequence - a.sequence || b.endpoint - a.endpoint,
  );

let install: Install;
let database: Database;

function insert(table: string, rows: object[]) {
  const names = Object.keys(rows[0]).join();
  const text = `INSERT INTO ${table} (${names}) SELECT ${names} FROM json_populate_recordset(null::${table}, $1)`;
  return install.sql(text, [JSON.stringify(rows)]);
}

beforeAll(async () => {
  install = await createInstall();
  await install.spawn('migrate').succeeded();
  database = await Database.open(new Settings(install.env));
  const tenants = ['tenant1', 'tenant2', 'tenant3'];
  const feed = { generation: 0, last_sequence: 40, last_accepted_at: new Date(timeOf(40)) };
  await insert(
    'surehook_control.tenants',
    tenants.map((id) => ({ id })),
  );
  await insert(
    'surehook_ingest.streams',
    tenants.map((tenant_id) => ({ tenant_id, ...feed })),
  );
  // With this many feeds, a list across tenants goes back through the newest events, and not into each feed.
  await install.sql(
    "INSERT INTO surehook_ingest.streams (tenant_id, generation) SELECT 'idle' || n, 0 FROM generate_series(1, 250) n",
  );
  await insert(
    'surehook_control.endpoints',
    tenants.flatMap((tenant_id, at) => [1, 2, 3].map((n) => ({ id: `ep${at * 3 + n}`, tenant_id, url: '' }))),
  );
  await insert(
    'surehook_ingest.events',
    events.map(({ pairs, ...event }) => {
      const endpoints = pairs.filter(({ routed }) => routed).map(({ endpoint }) => endpoint);
      return { ...event, endpoints, api_version: '1', traceparent: '', body: '' };
    }),
  );
  await insert(
    'surehook_history.deliveries',
    owed
      .filter(({ logged }) => logged)
      .map(({ endpoint, stream, sequence, logged, replay }) => ({
        endpoint,
        stream,
        sequence,
        status: logged,
        reason: reasonOf(logged, sequence),
        run: replay === 'logged' ? 2 : 1,
        attempt: 1,
        updated_at: new Date(),
      })),
  );
  await insert(
    'surehook_recovery.replay_items',
    owed
      .filter(({ replay }) => replay)
      .map(({ endpoint, stream, sequence, replay }) => ({
        endpoint,
        stream,
        sequence,
        run: 2,
        cancel: replay === 'cancel',
        traceparent: '',
      })),
  );
  await listUntried(database, {});
});
afterAll(async () => {
  await database?.close();
  await install?.stop();
});

it('lists exactly the deliveries that fit any filters, newest first, whatever the page size', async () => {
  expect(await database.query('SELECT DISTINCT listed_through FROM surehook.listed_feeds')).toEqual([
    { listed_through: 30 },
  ]);
  const moment = fc.integer({ min: 1, max: 44 }).map((sequence) => new Date(timeOf(sequence)));
  const anyFilters = fc.record({
    tenant_id: rarely(fc.constant('tenant2')),
    endpoint_id: rarely(fc.constantFrom('ep4', 'ep5')),
    status: fc.constantFrom(undefined, undefined, ...STATUSES),
    type: fc.option(anyType, { nil: undefined, freq: 2 }),
    reason: rarely(rarely(fc.constant('expired'))),
    subject: rarely(fc.constant('s1')),
    event_id: rarely(rarely(fc.constantFrom('e8', 'e36'))),
    since: rarely(moment),
    until: rarely(moment),
    limit: fc.integer({ min: 4, max: 60 }),
  });
  const log = new DeliveryLog(database);
  const property = fc.asyncProperty(anyFilters, async (filters) => {
    const listed: string[][] = [];
    let after;
    do {
      const page = await log.list({}, filters, after);
      listed.push(...page.data.map(({ id, status }) => [id, status]));
      after = page.next;
    } while (after);

    const fitting = owed.filter(({ stream, endpoint, id, sequence, status, type, subject, accepted_at }) => {
      const reason = reasonOf(status, sequence);
      const own = { tenant_id: `tenant${stream}`, endpoint_id: `ep${endpoint}`, event_id: id, status, reason, subject };
      const inTime = accepted_at >= (filters.since ?? 0) && accepted_at < (filters.until ?? Infinity);
      return (
        inTime &&
        fits(type, filters.type) &&
        Object.entries(own).every(([name, value]) => (filters[name] ?? value) === value)
      );
    });
    expect(listed).toEqual(fitting.map((each) => [deliveryId(each), each.status]));
  });
  await fc.assert(property, { seed: 1, numRuns: 220 });
});

it("reads a feed's first events of any types and prefixes, in either order", async () => {
  const [feed] = await windowsOf(database, { tenantId: 'tenant2' }, {});
  const anyCriteria = fc.record({
    type: fc.array(anyType, { minLength: 1, maxLength: 3 }),
    order: fc.constantFrom('asc', 'desc'),
    limit: fc.integer({ min: 1, max: 30 }),
  });
  const property = fc.asyncProperty(anyCriteria, async (criteria) => {
    const fitting = events
      .filter(({ stream, type }) => stream === 2 && criteria.type.some((pattern) => fits(type, pattern)))
      .map(({ sequence }) => ({ sequence, body: '' }));
    if (criteria.order === 'desc') fitting.reverse();
    const expected = { events: fitting.slice(0, criteria.limit), hasMore: fitting.length > criteria.limit };
    expect(await readEvents(database, feed, criteria)).toEqual(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

it('counts each owed delivery once, under the status that lists give it', async () => {
  const counts = STATUSES.map((status) => [status, owed.filter((each) => each.status === status).length]);
  expect(await countOwed(database)).toEqual(Object.fromEntries(counts));
});
