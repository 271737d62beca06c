import fc from 'fast-check';
import { log } from '#surehook/runtime';
import { ModelWorker } from '../../test/model-worker';
import { World } from '../../test/world';

beforeAll(() => void (log.level = 'silent'));

const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1);
const sizes = ({ requests }) => requests.map(({ members }) => members.length);
const publish = (world, count, fields = {}) => upTo(count).forEach(() => world.publish(1, fields));
const forSeeds = (check) => fc.assert(fc.asyncProperty(fc.noShrink(fc.integer()), check), { seed: 12, numRuns: 3 });

function batched(seed, maxEvents, maxWaitMs, settings = {}) {
  const world = new World(seed, { maxSockets: 2000 });
  world.setEndpoint(1, { batch: { maxEvents, maxWaitMs }, ...settings });
  return world;
}

it('sends full batches at once, and the rest after the wait, which holds no socket or offset and outlives a crash', () =>
  forSeeds(async (seed) => {
    const world = batched(seed, 50, 20_000);
    publish(world, 130);
    await world.clock.advance(10_000);
    expect(sizes(world)).toEqual([50, 50]);
    expect(world.worker.lanes.worker.capacity.socketsInUse).toBe(0);
    expect(world.stores.records.filter(({ released }) => !released)).toEqual([]);

    world.worker.crash();
    world.assignTo(new ModelWorker(world));
    await world.clock.advance(9900);
    expect(sizes(world)).toEqual([50, 50]);
    expect(await world.settle(5000)).toBe(true);
    expect(sizes(world)).toEqual([50, 50, 30]);
  }));

it('retries each batch with the same members, through parking and an open breaker', () =>
  forSeeds(async (seed) => {
    const world = batched(seed, 20, 100, { answer: { status: 503, delayMs: 1400 } });
    for (let round = 0; round < 4; round++) {
      publish(world, 25);
      await world.clock.advance(700);
    }
    await world.clock.advance(8000);
    expect(world.worker.lanes.ofBacklog(1).throttle.breakerOpen).toBe(true);
    world.setEndpoint(1, { answer: { status: 204, delayMs: 5 } });
    expect(await world.settle(20_000)).toBe(true);
    const failed = world.requests.filter(({ job, target }) => target.answer.status === 503 && job.attempt < 3);
    const retries = world.requests.filter(({ job }) => job.attempt > 1);
    expect(retries.map(({ batch }) => batch).sort()).toEqual(failed.map(({ batch }) => batch).sort());
  }));

it('retries without a member that never comes back', async () => {
  const world = batched(1, 20, 100);
  publish(world, 4, { attempt: 2, batch: `batch_5_${'0'.repeat(32)}` });
  expect(await world.settle(8000)).toBe(true);
  expect(sizes(world)).toEqual([4]);
});

it('counts a request once for the rate limit and the breaker', async () => {
  const world = batched(1, 50, 0, { rate_limit: 1 });
  publish(world, 150);
  expect(await world.settle(8000)).toBe(true);
  world.setEndpoint(1, { answer: { status: 502, delayMs: 5 } });
  publish(world, 50, { attempt: 3 });
  await world.settle(8000);
  expect(world.worker.lanes.ofBacklog(1).throttle.breakerOpen).toBe(false);
});

it('cuts batches at 1 MiB', async () => {
  const world = batched(1, 25, 100);
  publish(world, 25, { large: true });
  expect(await world.settle(8000)).toBe(true);
  expect(Math.max(...sizes(world))).toBe(10);
});

it('sends the oldest first to an endpoint that takes one request at a time', async () => {
  const world = batched(1, 10, 100, { max_concurrency: 1, answer: { status: 204, delayMs: 400 } });
  for (let round = 0; round < 10; round++) {
    publish(world, 15);
    await world.clock.advance(300);
  }
  await world.settle(30_000);
  const inOrder = ({ members }) => members.map(({ sequence }) => sequence).sort((a, b) => a - b);
  expect(world.requests.flatMap(inOrder)).toEqual(upTo(150));
});

it.each([{ batch: undefined }, { status: 'deleted' }])('stops waiting once the endpoint has %j', async (change) => {
  const world = batched(1, 50, 600_000);
  publish(world, 5);
  await world.clock.advance(5000);
  world.setEndpoint(1, change);
  expect(await world.settle(5000)).toBe(true);
});
