import { type Job, sizeOfBatch } from '#surehook/domain';
import type { BatchLimits } from '../attempt/targets';
import type { Lane, Worker } from '../lanes/lane';
import { isRepeat, type Ticket } from '../lanes/ticket';

/** How long a batch that is due waits for more of the backlog to be read. */
const FILL_MS = 1000;
/** How long a retry waits for a missing member, which may have been cancelled or replayed, and then never comes. */
const REGROUP_MS = 3000;
const LOOK_AGAIN_MS = 250;
/** Retries that stand further back in the line are soon parked, and then found in the backlog. */
const MAX_SCANNED = 5000;
/** The parked jobs that all of a worker's lanes hold for their batches. Past this, batches go before they are full. */
const CROWDED_ROWS = 50_000;
const [MIN_PAGE, MAX_PAGE] = [8, 256];

/** The search for the missing members of a batch that is to be retried. Times are the monotonic clock's. */
interface Search {
  since: number;
  /** When the backlog was last asked, of the reads that have been answered. */
  askedAt: number;
}

/**
 * Decides which of a lane's waiting tickets make its next request. They stay in the line until then, with no socket and
 * no body, and are parked like any others.
 */
export class Gathering {
  /** After `next` has given nothing: how soon time alone can change that. */
  waitMs = Infinity;
  private turn = 0;
  private dueSince?: number;
  private searches = new Map<string, Search>();
  private searching = false;

  constructor(
    private readonly lane: Lane,
    private readonly worker: Worker,
  ) {}

  next(limits: BatchLimits, now: number): Ticket[] | undefined {
    const { dueSince, searches } = this;
    [this.waitMs, this.dueSince, this.searches] = [Infinity, undefined, new Map()];
    let ready: Ticket[] | undefined;
    for (const [key, group] of this.groups(limits)) {
      let isReady;
      if (typeof key === 'number') isReady = !ready && this.isDue(group, limits, now, dueSince);
      else {
        const search = searches.get(key) ?? { since: now, askedAt: -Infinity };
        this.searches.set(key, search);
        isReady = !ready && this.isRegrouped(group, search, now);
      }
      if (isReady) ready = group;
    }
    return ready;
  }

  /** Reads parked jobs until there are enough for a batch. Pages double, so what is on its way is never more than is held. */
  readAhead(limits: BatchLimits): void {
    const { line, cursor } = this.lane.tickets;
    if (!this.wantsRows(limits)) return;
    cursor.fetch(Math.min(Math.max(line.parked.length, MIN_PAGE), MAX_PAGE), (jobs) => {
      this.worker.gathered.rows += jobs.length;
      this.lane.receivePage(jobs);
    });
  }

  private get isCrowded(): boolean {
    return this.worker.gathered.rows >= CROWDED_ROWS;
  }

  private wantsRows({ maxEvents }: BatchLimits): boolean {
    return this.lane.tickets.line.parked.length < (this.isCrowded ? Math.min(maxEvents, MIN_PAGE) : maxEvents);
  }

  /** A retry goes with those that it failed with. Other jobs go with any of the same attempt, whose number is their key. */
  private groups({ maxEvents }: BatchLimits): Map<string | number, Ticket[]> {
    const { parked, first, repeat } = this.lane.tickets.line;
    const queues = [parked, first.slice(0, maxEvents), repeat.slice(0, MAX_SCANNED)];
    // The queues take turns at being first, except where the oldest must be.
    if (!this.lane.throttle.oneAtATime) queues.push(...queues.splice(0, this.turn++ % queues.length));
    const keyOf = ({ batch, attempt }: Job): string | number =>
      batch && sizeOfBatch(batch) <= maxEvents ? `${batch} ${attempt}` : attempt;

    const groups = new Map<string | number, Ticket[]>();
    for (const queue of queues) {
      for (const ticket of queue) {
        const key = keyOf(ticket.job);
        const group = groups.get(key);
        if (!group) groups.set(key, [ticket]);
        else if (group.length < maxEvents) group.push(ticket);
      }
    }
    return groups;
  }

  private isDue(group: Ticket[], limits: BatchLimits, now: number, dueSince = now): boolean {
    const rowsToCome = this.lane.tickets.cursor.mayHaveRows && this.wantsRows(limits);
    const isFull = group.length === limits.maxEvents;
    if (isFull && !(rowsToCome && this.lane.throttle.oneAtATime)) return true;

    const wall = this.worker.clock.wall();
    // From its acceptance, which outlives parking and a restart. A retry or a replay is late already.
    const waitedMs = ({ job, arrivedAt }: Ticket): number =>
      isRepeat(job) ? Infinity : Math.max(wall - job.run_started_at, now - arrivedAt);
    const leftMs = limits.maxWaitMs - Math.max(...group.map(waitedMs));
    const makesRoom = this.isCrowded && group.some(({ record }) => !record);
    if (leftMs > 0 && !isFull && !makesRoom) return this.waitFor(leftMs);
    if (!rowsToCome || now >= dueSince + FILL_MS) return true;
    this.dueSince = dueSince;
    return this.waitFor(dueSince + FILL_MS - now);
  }

  private isRegrouped(group: Ticket[], search: Search, now: number): boolean {
    const { endpoint, batch } = group[0]!.job;
    const size = sizeOfBatch(batch!);
    if (group.length >= size || search.askedAt >= search.since + REGROUP_MS || this.isCrowded) return true;
    if (!this.searching && now >= search.askedAt + LOOK_AGAIN_MS) {
      this.searching = true;
      this.worker.gathered.rows += size;
      void this.worker.backlog.readBatch(endpoint, batch!).then((jobs) => {
        [this.searching, search.askedAt] = [false, now];
        this.lane.receivePage(jobs);
      });
    }
    return this.waitFor(LOOK_AGAIN_MS);
  }

  private waitFor(ms: number): false {
    this.waitMs = Math.min(this.waitMs, ms);
    return false;
  }
}
