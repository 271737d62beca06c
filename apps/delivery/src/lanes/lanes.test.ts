import fc from 'fast-check';
import { log } from '#surehook/runtime';
import { ModelWorker } from '../../test/model-worker';
import { subjectOf } from '../../test/order';
import { MAX_LATENCY_MS, World } from '../../test/world';

beforeAll(() => void (log.level = 'silent'));

const between = (min, max) => fc.integer({ min, max });
const seeds = fc.noShrink(fc.integer());
const holds = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 12, numRuns });
const sent = ({ requests }) => requests.map(({ job }) => job.sequence);
const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1);

const OK = { status: 204, delayMs: 5 };
const answers = fc.constantFrom(
  OK,
  { status: 204, delayMs: 1400 },
  { status: 500, delayMs: 30 },
  { status: 503, delayMs: 5 },
  { status: 429, retryAfter: '4', delayMs: 20 },
  { delayMs: 2500 },
);
const changes = fc.oneof(
  fc.record({ answer: answers }),
  fc.record({ status: fc.constantFrom('enabled', 'enabled', 'paused', 'disabled', 'deleted') }),
  fc.record({ max_concurrency: fc.constantFrom(1, 2, 16), rate_limit: fc.constantFrom(null, 4, 50) }),
  fc.record({ sendable: fc.boolean() }),
  fc.record({ batch: fc.constantFrom(undefined, { maxEvents: 3, maxWaitMs: 40 }, { maxEvents: 20, maxWaitMs: 2500 }) }),
);
const kinds = fc.constantFrom({}, {}, { large: true }, { test: true }, { run: 2 });
const endpoints = between(1, 2);

/** What can happen around a worker. */
const STEPS = {
  publish: (world, endpoint, jobs) => jobs.forEach((job) => world.publish(endpoint, job)),
  repeatRecord: (world, at) => world.stores.records.at(-at) && world.produce(world.stores.records.at(-at).job),
  change: (world, endpoint, change) => world.setEndpoint(endpoint, change),
  lift: (world, endpoint) => world.liftRetryAfter(endpoint),
  wait: (world, ms) => world.clock.advance(ms),
  rejoin: (world) => world.assignTo(world.worker),
  handOver: (world) => world.assignTo(new ModelWorker(world)),
  crash: (world) => (world.worker.crash(), STEPS.handOver(world)),
  async terminate(world) {
    let stopped = false;
    void world.worker.stop().then(() => (stopped = true));
    while (!stopped) await world.clock.advance(50);
    STEPS.crash(world);
  },
};
const step = (weight, name, ...values) => ({ weight, arbitrary: fc.tuple(fc.constant(name), ...values) });
const scripts = fc.array(
  fc.oneof(
    step(6, 'publish', endpoints, fc.array(kinds, { minLength: 1, maxLength: 10 })),
    step(2, 'repeatRecord', between(1, 10)),
    step(5, 'change', endpoints, changes),
    step(1, 'lift', endpoints),
    step(8, 'wait', fc.oneof(between(0, 30), between(0, 2500))),
    ...['rejoin', 'handOver', 'crash', 'terminate'].map((name) => step(1, name)),
  ),
  { minLength: 10, maxLength: 40, size: 'max' },
);

/** The limits that a request breaks, given the requests before it. */
function brokenLimits(request, earlier) {
  const { job, target, endpoint, at } = request;
  const own = earlier.filter((other) => other.worker === request.worker && other.job.endpoint === job.endpoint);
  const inFlight = own.filter((other) => other.endedAt > at && other.job.test === job.test).length;
  if (job.test) return inFlight >= 4 ? ['tests at once'] : [];
  const paced = own.filter((other) => !other.job.test && other.ownership === request.ownership);
  // A change restarts the pace, and takes a moment to reach the lane.
  const steadySince = endpoint.changedAt + 4 * MAX_LATENCY_MS;
  const last = paced.findLast((other) => other.at > steadySince);
  const askedToWait = ({ target: { answer, url }, endedAt }) =>
    answer.retryAfter && url === endpoint.url && endedAt < at && at < endedAt + answer.retryAfter * 1000;
  return [
    inFlight >= target.max_concurrency && 'max_concurrency',
    last && target.rate_limit && at - last.at < 1000 / target.rate_limit - 25 && 'rate_limit',
    at > steadySince && endpoint.status !== 'enabled' && endpoint.status,
    paced.some(askedToWait) && 'Retry-After',
  ].filter(Boolean);
}

it('keeps each unsettled job in Kafka or the backlog, holds the limits, and settles all, whatever happens', () =>
  holds(100, seeds, scripts, fc.constantFrom(3000, 3_600_000), async (seed, script, maxAgeMs) => {
    const world = new World(seed, { maxAgeMs });
    for (const endpoint of [1, 2]) world.setEndpoint(endpoint);
    for (const [name, ...values] of script) await STEPS[name](world, ...values);
    for (const endpoint of [1, 2]) world.setEndpoint(endpoint, { status: 'enabled', sendable: true, answer: OK });
    const settled = await world.settle(120_000);

    expect(world.stores.faults).toEqual([]);
    expect(world.requests.flatMap((request, at, all) => brokenLimits(request, all.slice(0, at)))).toEqual([]);
    expect(settled).toBe(true);
    await world.clock.advance(4000);
    for (const endpoint of [1, 2]) expect(world.worker.lanes.ofBacklog(endpoint).tickets.size).toBe(0);
  }));

it('sends each event once, oldest first, to an endpoint that takes one at a time', () => {
  const events = fc.array(fc.record({ large: fc.boolean(), gapMs: fc.oneof(fc.constant(0), between(0, 600)) }), {
    maxLength: 30,
    size: 'max',
  });
  const [rates, delays] = [fc.constantFrom(null, 3, 50), fc.constantFrom(1, 150, 400, 1300)];
  return holds(100, seeds, events, rates, delays, async (seed, script, rate_limit, delayMs) => {
    const world = new World(seed);
    world.setEndpoint(1, { max_concurrency: 1, rate_limit, answer: { status: 204, delayMs } });
    for (const { large, gapMs } of script) {
      world.publish(1, { large });
      if (gapMs > 0) await world.clock.advance(gapMs);
    }
    await world.settle(120_000);
    expect(sent(world)).toEqual(upTo(script.length));
  });
});

it('never goes back within a subject of an ordered endpoint, and settles all, whatever happens', () => {
  const limits = fc.record({
    max_concurrency: fc.constantFrom(1, 2, 16),
    status: fc.constantFrom('enabled', 'paused'),
  });
  const events = fc.array(fc.record({ large: fc.boolean() }), { minLength: 1, maxLength: 10 });
  const steps = fc.oneof(
    step(6, 'publish', fc.constant(1), events),
    step(2, 'repeatRecord', between(1, 10)),
    step(4, 'change', fc.constant(1), fc.oneof(fc.record({ answer: answers }), limits)),
    step(8, 'wait', fc.oneof(between(0, 30), between(0, 2500))),
    ...['rejoin', 'crash', 'terminate'].map((name) => step(1, name)),
  );
  return holds(25, seeds, fc.array(steps, { minLength: 10, maxLength: 30, size: 'max' }), async (seed, script) => {
    const world = new World(seed);
    world.setEndpoint(1, { ordering: 'subject' });
    for (const [name, ...values] of script) await STEPS[name](world, ...values);
    world.setEndpoint(1, { status: 'enabled', answer: OK });
    const settled = await world.settle(240_000);

    expect([settled, world.stores.faults, world.stores.held.size]).toEqual([true, [], 0]);
    for (const subject of [0, 1, 2]) {
      const line = sent(world).filter((sequence) => subjectOf(sequence) === subject);
      expect(line).toEqual(line.toSorted((a, b) => a - b));
    }
  });
});

it('keeps nothing in memory or in Kafka of what is held, and lets other subjects pass', async () => {
  const world = new World(1);
  world.setEndpoint(1, { ordering: 'subject' });
  world.publish(1, { lost: true });
  upTo(89).forEach(() => world.publish(1));
  await world.clock.advance(30_000);
  expect(sent(world).toSorted((a, b) => a - b)).toEqual(upTo(90).filter((at) => subjectOf(at) !== subjectOf(1)));
  expect([world.stores.held.size, world.worker.lanes.ofBacklog(1).tickets.size]).toEqual([29, 0]);
  expect(world.stores.records.filter(({ released }) => !released)).toEqual([]);
});

it('is not held up by a repeated record of an older event', async () => {
  const world = new World(1);
  world.setEndpoint(1, { max_concurrency: 1 });
  world.publish(1);
  await world.settle(1000);
  world.publish(1);
  world.produce(world.stores.records[0].job);
  await world.clock.advance(900);
  expect(sent(world)).toEqual([1, 2]);
});

it('keeps the order when more arrive at once than are parked in one turn', async () => {
  const world = new World(1);
  world.setEndpoint(1, { max_concurrency: 1 });
  upTo(1100).forEach(() => world.publish(1));
  await world.clock.advance(20_000);
  expect(sent(world).slice(0, 150)).toEqual(upTo(150));
});

it('lets a new event pass the backlog of an endpoint that takes several at a time', async () => {
  const world = new World(1);
  world.setEndpoint(1, { max_concurrency: 2, answer: { status: 204, delayMs: 200 } });
  upTo(100).forEach(() => world.publish(1));
  await world.clock.advance(2000);
  world.publish(1);
  await world.clock.advance(1500);
  expect(sent(world)).toContain(101);
});

/** Tenant 1 has endpoints 1 to 100, and 101 is its neighbour's. */
function burstOf(events, answer) {
  const world = new World(1, { maxSockets: 2000 });
  upTo(100).forEach((endpoint) => world.setEndpoint(endpoint, { answer }));
  world.setEndpoint(101);
  upTo(events).forEach(() => upTo(100).forEach((endpoint) => world.publish(endpoint, { stream: 1 })));
  return world;
}

it("sends a neighbour's event at the start of a burst, and parks little of what waits only for the worker", async () => {
  const world = burstOf(60, OK);
  world.publish(101);
  await world.clock.advance(2000);
  expect(world.requests.findIndex(({ job }) => job.endpoint === 101)).toBe(85);
  expect(world.stores.unsettled.length).toBeGreaterThan(1000);
  expect(world.stores.rows.size).toBeLessThan(100);
  expect([await world.settle(30_000), world.requests.length]).toEqual([true, 6001]);
});

it('parks a burst once its tenant has no socket left, and still sends for the neighbour', async () => {
  const world = burstOf(20, { delayMs: 300_000 });
  await world.clock.advance(5000);
  world.publish(101);
  await world.clock.advance(2000);
  expect(world.requests.at(-1).job.endpoint).toBe(101);
  // Half of the sockets, and at most one more for each endpoint that had got none of those.
  expect(world.requests.length).toBeLessThanOrEqual(1101);
  expect(world.stores.records.filter(({ released }) => !released)).toEqual([]);
});

it('sends every test event, and nothing else, to a paused endpoint', () =>
  holds(20, seeds, between(1, 40), between(0, 3000), async (seed, tests, crashAtMs) => {
    const world = new World(seed);
    world.setEndpoint(1, { status: 'paused', answer: { status: 204, delayMs: 1400 } });
    upTo(30).forEach(() => world.publish(1));
    upTo(tests).forEach(() => world.publish(1, { test: true }));
    await STEPS.wait(world, crashAtMs);
    STEPS.crash(world);
    await world.clock.advance(30_000);
    expect(world.stores.unsettled.map(({ sequence }) => sequence)).toEqual(upTo(30));
    expect(world.requests.filter(({ job }) => !job.test)).toEqual([]);
  }));

it("gives up a paused endpoint's runs at the maximum age, and not before", async () => {
  const world = new World(1, { maxAgeMs: 10_000 });
  world.setEndpoint(1, { status: 'paused' });
  upTo(3).forEach(() => world.publish(1));
  await world.clock.advance(9999);
  expect(world.stores.facts.size).toBe(0);
  expect(await world.settle(4000)).toBe(true);
  expect([...world.stores.facts.values()].map(({ fact }) => fact.reason)).toEqual(['expired', 'expired', 'expired']);
});

it('parks what it cannot send, with no fact, and is unready until the endpoint changes', async () => {
  const world = new World(1);
  world.setEndpoint(1, { sendable: false });
  world.publish(1);
  world.publish(1, { test: true });
  await world.clock.advance(100_000);
  expect([world.stores.rows.size, world.stores.facts.size, world.worker.unready()]).toEqual([2, 0, 'no key']);
  world.setEndpoint(1, { sendable: true });
  expect(await world.settle(4000)).toBe(true);
  expect(world.worker.unready()).toBeUndefined();
});

it.each([
  ['rate limit', { rate_limit: 0.001 }],
  ['open breaker', { answer: { status: 503, delayMs: 5 } }],
  ['Retry-After', { answer: { status: 429, retryAfter: '3600', delayMs: 5 } }],
  ['pause', { status: 'paused' }],
])("does not pass an endpoint's %s on to another that is given its number", async (_, before) => {
  const world = new World(1);
  world.setEndpoint(1, before);
  upTo(10).forEach(() => world.publish(1));
  await world.clock.advance(40_000);
  world.setEndpoint(1, { id: 'ep_other', status: 'enabled', rate_limit: null, answer: OK });
  world.liftRetryAfter(1);
  expect(await world.settle(5000)).toBe(true);
});

it('keeps to its pace, and still parks, when the wall clock steps back', async () => {
  const world = new World(1);
  world.setEndpoint(1, { rate_limit: 2 });
  upTo(10).forEach(() => world.publish(1));
  await world.clock.advance(700);
  world.clock.step(-3_600_000);
  await world.clock.advance(2000);
  expect(world.stores.records.filter(({ released }) => !released)).toEqual([]);
  expect(await world.settle(8000)).toBe(true);
});
