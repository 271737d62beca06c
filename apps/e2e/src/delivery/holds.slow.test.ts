import { eventually, startReceiver, startSurehook } from '#surehook/testing';
import { idsOf, subscribe } from './subscriber';

let surehook, receiver;
beforeAll(async () => {
  const env = { SUREHOOK_SHUTDOWN_GRACE: '200ms' };
  [surehook, receiver] = await Promise.all([startSurehook({ env }), startReceiver()]);
});
afterAll(() => Promise.all([surehook.stop(), receiver.close()]));

const answering = (answers, fields = {}) => subscribe(surehook, receiver.at().answerWith(...answers), fields);
const waitFor = (seconds) => ({ status: 429, headers: { 'retry-after': String(seconds) } });
const inOrder = (requests) => requests.map(({ headers }) => headers['webhook-id']);

/** An endpoint that has asked for an hour, with one event that waits for it. */
async function held(...later) {
  const subscriber = await answering([waitFor(3600), ...later, 204]);
  await subscriber.delivery(await subscriber.publish(), { attempt_count: 1 });
  const waiting = await subscriber.publish();
  await subscriber.delivery(waiting, { waiting_on: 'retry_after' });
  return { ...subscriber, waiting };
}

const act = (path, action) => surehook.api.ok('POST', `${path}/${action}`, {});
const LIFTS = {
  'a new URL': ({ path, hook }) => surehook.api.ok('PATCH', path, { url: `${hook.url}?moved` }),
  'enabling an endpoint that is enabled': ({ path }) => act(path, 'enable'),
  'pausing and enabling': ({ path }) => act(path, 'pause').then(() => act(path, 'enable')),
};

const sendTests = ({ path }, count) => Promise.all(Array.from({ length: count }, () => act(path, 'test')));

async function pausedWithBacklog(answer, backlog) {
  const subscriber = await answering([answer], { timeout: '30s' });
  await act(subscriber.path, 'pause');
  await subscriber.publishMany(backlog);
  await subscriber.backlogIs(backlog);
  return subscriber;
}

describe('a Retry-After of an hour', () => {
  it.concurrent.each(Object.keys(LIFTS))('is lifted by %s', async (lift) => {
    const subscriber = await held();
    await LIFTS[lift](subscriber);
    await subscriber.delivery(subscriber.waiting, { status: 'succeeded', attempt_count: 1 });
  });

  it.concurrent('gives way to a shorter one, once it is lifted', async () => {
    const { path, hook, publish } = await held(waitFor(2));
    await act(path, 'enable');
    const [, second] = await hook.requests(2);
    await eventually(async () => (await surehook.api.ok('GET', path)).health.backlog === 0);
    const third = await hook.requestFor((await publish()).id);
    expect(third.at - second.at).toBeGreaterThanOrEqual(1900);
  });

  it.concurrent('does not hold the new URL when the old one asks for it late', async () => {
    let answer;
    const subscriber = await answering([(_request, response) => (answer = response), 204]);
    const first = await subscriber.publish();
    await subscriber.hook.requests(1);
    await LIFTS['a new URL'](subscriber);
    answer.writeHead(429, { 'retry-after': '3600' }).end();
    await subscriber.delivery(first, { attempt_count: 1 });
    await subscriber.delivery(await subscriber.publish(), { status: 'succeeded' });
  });

  it.concurrent('is no longer shown once it is lifted, even with nothing waiting', async () => {
    const { path, publish, delivery } = await answering([waitFor(3600)]);
    const waitingOn = async () => (await surehook.api.ok('GET', path)).health.waiting_on;
    await delivery(await publish(), { attempt_count: 1 });
    expect(await waitingOn()).toBe('retry_after');
    await act(path, 'enable');
    await eventually(async () => (await waitingOn()) === null);
  });
});

describe('an idle endpoint with max_concurrency 1', () => {
  const LARGE = 'x'.repeat(100_000);
  it.concurrent.each([
    ['at once', 204, {}, undefined],
    ['under a rate limit', 204, { rate_limit: 4 }, undefined],
    ['when some are large', 204, {}, (n) => ({ text: n % 3 === 0 ? LARGE : '' })],
    ['when some are parked', { status: 204, delayMs: 300 }, {}, undefined],
  ])('gets a batch of 8 oldest first, %s, and then a later event', async (_, answer, fields, dataOf) => {
    const { hook, publish, publishMany } = await answering([answer], { max_concurrency: 1, ...fields });
    const events = await publishMany(8, dataOf);
    await hook.requests(6);
    events.push(await publish());
    expect(inOrder(await hook.requests(9))).toEqual(events.map(({ id }) => id));
  });
});

describe('a paused endpoint', () => {
  it.concurrent.each([
    ['five test events', 204, 5, 1],
    ['test events that were parked behind a backlog', { status: 204, delayMs: 1500 }, 9, 1000],
  ])('gets %s, and nothing else', async (_, answer, tests, backlog) => {
    const subscriber = await pausedWithBacklog(answer, backlog);
    const sent = await sendTests(subscriber, tests);
    await subscriber.hook.requests(tests);
    await subscriber.backlogIs(backlog);
    expect(inOrder(subscriber.hook.received).sort()).toEqual(sent.map(({ id }) => id).sort());
  });
});

describe('across a restart', () => {
  it('keeps a Retry-After through other changes, can still lift it, and sends the parked test events', async () => {
    const [edited, moved, enabled, paused] = await Promise.all([held(), held(), held(), pausedWithBacklog('hang', 3)]);
    await surehook.api.ok('PATCH', edited.path, { description: 'Billing', url: edited.hook.url });
    await act(edited.path, 'rotate-secret');
    const tests = await sendTests(paused, 5);
    await paused.backlogIs(8);
    await surehook.service().terminate();
    paused.hook.answerWith(204).received.length = 0;
    await surehook.service().start();

    expect(idsOf(await paused.hook.requests(5))).toEqual(new Set(tests.map(({ id }) => id)));
    await Promise.all([LIFTS['a new URL'](moved), act(enabled.path, 'enable')]);
    for (const { delivery, waiting } of [moved, enabled]) await delivery(waiting, { status: 'succeeded' });
    await edited.delivery(edited.waiting, { waiting_on: 'retry_after', attempt_count: 0 });
    expect(edited.hook.received).toHaveLength(1);
  });
});
