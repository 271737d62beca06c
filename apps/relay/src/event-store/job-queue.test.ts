import fc from 'fast-check';
import { jobRowOfEvent } from './add-jobs';
import { JobQueue, JOBS_IN_A_PARCEL } from './job-queue';

const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1);
const event = (stream, sequence, endpoints) =>
  jobRowOfEvent({
    stream: String(stream),
    sequence: String(sequence),
    endpoints: `{${upTo(endpoints)}}`,
    accepted_at: '2026-01-01T00:00:00Z',
  });

/** A queue whose parcels Kafka answers as `answer` says. */
function queueWith(answer) {
  const written = [];
  const send = ({ records }) => ({
    bytes: 0,
    done: answer().then(() => void written.push(...records.map(({ value }) => JSON.parse(value)))),
  });
  return { written, queue: new JobQueue({ send }, 'deliveries') };
}

it("writes a quiet tenant's job at the start of another's burst, which the tail counts as small", async () => {
  const { queue, written } = queueWith(async () => undefined);
  const burst = queue.ship(upTo(300).map((sequence) => event(1, sequence, 100)));
  await Promise.all([burst.done, queue.ship([event(2, 1, 1)]).done]);
  expect(written).toHaveLength(30_001);
  expect(written.findIndex(({ stream }) => stream === 2)).toBeLessThan(2 * JOBS_IN_A_PARCEL);
  expect(burst.bytes).toBeLessThan(300_000);
});

it("writes every job once, in each feed's order, and calls no shipment done before its jobs are", () => {
  const rows = fc.array(fc.tuple(fc.integer({ min: 1, max: 3 }), fc.constantFrom(1, 2, 400)), { maxLength: 6 });
  const shipsAll = async (shipments) => {
    const { queue, written } = queueWith(async () => undefined);
    const owed = [];
    const keys = (jobs) => jobs.map(({ stream, sequence, endpoint }) => `${stream} ${sequence} ${endpoint}`);
    let sequence = 0;
    const checks = shipments.map(async (shipment) => {
      const events = shipment.map(([stream, endpoints]) => [stream, ++sequence, endpoints]);
      const jobs = events.flatMap(([stream, sequence, count]) =>
        upTo(count).map((endpoint) => ({ stream, sequence, endpoint })),
      );
      owed.push(...jobs);
      await queue.ship(events.map((fields) => event(...fields))).done;
      const seen = new Set(keys(written));
      expect(keys(jobs).filter((key) => !seen.has(key))).toEqual([]);
    });
    await Promise.all(checks);
    const byFeed = (jobs) => keys(jobs.toSorted((a, b) => a.stream - b.stream)).join();
    expect(byFeed(written)).toBe(byFeed(owed));
  };
  return fc.assert(fc.asyncProperty(fc.array(rows, { maxLength: 5 }), shipsAll), { seed: 13, numRuns: 25 });
});

it('fails every shipment that waits when Kafka does not take a parcel', async () => {
  const { queue } = queueWith(() => Promise.reject(new Error('stalled')));
  const shipments = [queue.ship(upTo(30).map((at) => event(1, at, 100))), queue.ship([event(2, 1, 1)])];
  await Promise.all(shipments.map(({ done }) => expect(done).rejects.toThrow('stalled')));
});
