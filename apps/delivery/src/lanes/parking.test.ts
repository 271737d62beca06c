import { ManualClock } from '../../../../libs/runtime/test/manual-clock';
import { MAX_RECORDS, Parking } from './parking';

/** Lanes with so many overdue records each, over a backlog that takes 2,000 rows in 100 ms. */
function parkingOf(sizes, { waitForWorker = false } = {}) {
  const [clock, stopping] = [new ManualClock(), new AbortController()];
  const backlog = {
    queued: 0,
    get isBusy() {
      return this.queued >= 2000;
    },
    room: () => clock.pause(100).then(() => (backlog.queued = 0)),
  };
  const lanes = sizes.map((size) => ({
    waitedForWorkerSince: () => waitForWorker,
    tickets: {
      size,
      line: { parked: [] },
      parkArrivedBy(_time, most) {
        const parked = Math.min(most, this.size);
        this.size -= parked;
        backlog.queued += parked;
        return parked;
      },
    },
  }));
  const parking = new Parking(new Map(lanes.entries()), { clock, backlog, stopping: stopping.signal });
  return { parking, clock, stopping, left: () => lanes.map(({ tickets }) => tickets.size) };
}

it('parks no faster than the backlog takes rows, with the lanes taking turns', async () => {
  const { parking, clock, left } = parkingOf([10_000, 10_000, 5]);
  parking.tick();
  expect(left()).toEqual([9000, 9000, 5]);
  await clock.advance(100);
  expect(left()).toEqual([8000, 8000, 0]);
  await clock.advance(1000);
  expect(left()).toEqual([0, 0, 0]);
});

it('stops the reading when the lanes are full, and parks just enough of what waits for the worker', async () => {
  const { parking, clock, left } = parkingOf([MAX_RECORDS + 10_000], { waitForWorker: true });
  parking.tick();
  const roomAt = parking.room().then(() => clock.monotonic());
  await clock.advance(10_000);
  expect(await roomAt).toBeGreaterThanOrEqual(500);
  expect(left()).toEqual([119_000]);
});

it('lets a worker stop with full lanes, and leaves most of their records in Kafka', async () => {
  const { parking, stopping, left } = parkingOf([15_000, MAX_RECORDS]);
  stopping.abort();
  parking.tick();
  await parking.room();
  parking.parkAll();
  expect(left()).toEqual([0, MAX_RECORDS - 5000]);
});
