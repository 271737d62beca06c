import type { Lane, Worker } from './lane';

/** How long a job may keep its partition's offset back while it waits for its endpoint. */
const PARK_AFTER_MS = 1000;
/** What one lane parks before the next has its turn. */
const PARKED_IN_A_TURN = 1000;
/** A record in a lane takes about 600 bytes. Past the first limit any lane is parked; at the second, reading stops. */
const CROWDED_RECORDS = 120_000;
export const MAX_RECORDS = 150_000;
/** More could not be written in the seconds that a stopping process has. */
const PARKED_AT_STOP = 20_000;
const ROOM_POLL_MS = 50;

/** Decides which records move from a worker's lanes to the backlog, and so bounds how many the lanes hold. */
export class Parking {
  /** Counted at each tick, and kept roughly right in between. */
  private records = 0;
  private running = false;

  constructor(
    private readonly lanes: ReadonlyMap<number, Lane>,
    private readonly worker: Pick<Worker, 'clock' | 'backlog' | 'stopping'>,
  ) {}

  noteRecord(): void {
    this.records++;
  }

  async room(): Promise<void> {
    const { clock, stopping } = this.worker;
    while (this.records >= MAX_RECORDS && !stopping.aborted) await clock.pause(ROOM_POLL_MS);
  }

  tick(): void {
    this.records = 0;
    for (const { tickets } of this.lanes.values()) this.records += tickets.size - tickets.line.parked.length;
    if (!this.running) void this.parkOverdue();
  }

  /** For a worker that stops. What is not parked stays in Kafka, where the next owner reads it again. */
  parkAll(): void {
    let left = PARKED_AT_STOP;
    for (const { tickets } of this.lanes.values()) left -= tickets.parkArrivedBy(Infinity, left);
  }

  /** No faster than Postgres takes the rows, so that the backlog stays quick for the other lanes. */
  private async parkOverdue(): Promise<void> {
    const { backlog, stopping } = this.worker;
    this.running = true;
    for (let more = true; more && !stopping.aborted;) {
      more = false;
      for (const lane of [...this.lanes.values()]) {
        if (lane.tickets.size === 0) continue;
        if (backlog.isBusy) await backlog.room();
        if (this.parkSome(lane) === PARKED_IN_A_TURN) more = true;
      }
    }
    this.running = false;
  }

  private parkSome(lane: Lane): number {
    const hasRoom = this.records < CROWDED_RECORDS;
    const keptMs = hasRoom && lane.batches ? lane.batches.keptInMemoryMs() : 0;
    const time = this.worker.clock.monotonic() - PARK_AFTER_MS - keptMs;
    // A worker that is behind would only fall further behind by writing its jobs out and reading them back.
    if (hasRoom && lane.waitedForWorkerSince(time)) return 0;
    const parked = lane.tickets.parkArrivedBy(time, PARKED_IN_A_TURN);
    this.records -= parked;
    return parked;
  }
}
