import { SERVICES } from '#surehook/domain';
import { step } from '#surehook/local';
import { Surehook } from '#surehook/sdk';
import type { Install } from '#surehook/testing';
import { paced } from '../load/pacing';
import { type Result, Rig } from './rig';
import type { Scenario } from './scenarios';
import { Tally } from './tally';

const READERS = 20;
const PER_SECOND = 50;

/** From a publish to the answer of a long poll, with history in a process of its own. */
export const pull: Scenario = (context) => {
  const services = ['history', SERVICES.filter((service) => service !== 'history').join(' ')];
  return Rig.run(context, { tenants: 1, services }, async ({ install }) => [
    await step('  pull', () => measure(install, context.sizes.seconds)),
  ]);
};

async function measure({ api, url }: Install, seconds: number): Promise<Result> {
  let tally = new Tally();
  const done = new AbortController();
  const read = async (key: string): Promise<void> => {
    const client = new Surehook({ url, key });
    for (let cursor: string | undefined; ;) {
      const page = await client.get('/v1/events', { query: { cursor, wait: '30s' }, signal: done.signal });
      for (const { data } of page.data) tally.arrived(data as number);
      cursor = page.next_cursor;
    }
  };
  const readers: Promise<void>[] = [];
  for (let reader = 0; reader < READERS; reader++) {
    const { id } = await api.createEndpoint({ tenant_id: `pull-${reader}`, destination: 'pull' });
    const { key } = await api.ok('POST', '/v1/keys', { role: 'read', endpoint_id: id });
    // A reader that fails shows as missing deliveries.
    readers.push(read(key).catch((error) => void (done.signal.aborted || console.error(error))));
  }

  let made = 0;
  const publishFor = async (duration: number): Promise<void> => {
    tally = new Tally();
    await paced(PER_SECOND * duration, PER_SECOND, (dueAt) => {
      const number = made++;
      tally.expect(number, dueAt);
      return api.publish({ tenant_id: `pull-${number % READERS}`, data: number });
    });
    await tally.settle();
  };
  // The first round warms up the path, which the rig's own traffic does not take.
  await publishFor(Math.min(seconds, 5));
  await publishFor(seconds);
  done.abort();
  await Promise.all(readers);
  return { scenario: 'pull', ...tally.counts() };
}
