import { MAX_BATCH_BYTES, membersThatFit } from '#surehook/domain';
import type { EndpointTerms } from '#surehook/ledger';
import type { Loaded } from '../attempt/job-loader';
import { OwnFailure } from '../attempt/own-failure';
import type { Member } from '../attempt/sender';
import type { BatchLimits, Target } from '../attempt/targets';
import type { Claim } from '../lanes/capacity';
import { endUntried } from '../lanes/end-untried';
import type { Lane, Worker } from '../lanes/lane';
import type { Ticket } from '../lanes/ticket';
import { Gathering } from './gathering';

/** A longer wait is taken in steps, so that no timer keeps a forgotten lane. */
const LONGEST_TIMER_MS = 1000;
const FIRST_GUESS_BYTES = 2048;
/** A wait up to this long is spent in memory: parking the jobs and reading them back would cost as much as sending them. */
const SHORT_WAIT_MS = 5000;

const knownBytes = ({ measured, bytes }: Ticket): number => (measured ? bytes : 0);
const fitting = (tickets: Ticket[]): Ticket[] => tickets.slice(0, membersThatFit(tickets.map(knownBytes)));

/**
 * Takes a lane's tickets through their states a batch at a time. To the throttle and to the worker's capacity a batch is
 * one request, while each member keeps its own ticket and gets its own fact.
 */
export class Batches {
  /** Absent while the endpoint is not known to take batches. The lane then loads single jobs, and finds out. */
  limits?: BatchLimits;
  private revision?: string;
  private readonly gathering: Gathering;
  /** Memory is claimed before the bodies' sizes are known. A wrong guess costs a second read. */
  private guessBytes = FIRST_GUESS_BYTES;
  private wakesAt = Infinity;
  private pumpIsAsked = false;

  constructor(
    private readonly lane: Lane,
    private readonly worker: Worker,
  ) {
    this.gathering = new Gathering(lane, worker);
  }

  /** A disabled or deleted endpoint's jobs end one by one, and at once. */
  learn({ revision, status }: Pick<EndpointTerms, 'revision' | 'status'>, target?: Target): void {
    if (target) [this.limits, this.revision] = [target.batch, target.revision];
    if (revision !== this.revision || status !== 'enabled') this.limits = undefined;
  }

  /** Lets the other records of Kafka's answer arrive first, or an overdue job would go as a batch of one. */
  pumpSoon(): void {
    if (this.pumpIsAsked) return;
    this.pumpIsAsked = true;
    queueMicrotask(() => {
      this.pumpIsAsked = false;
      this.lane.pump();
    });
  }

  /** Whether nothing but the batch's own wait holds the endpoint's jobs back. */
  isFilling(now: number): boolean {
    return this.limits !== undefined && !this.lane.shortage && this.mayStart(now);
  }

  /** How much longer than others its jobs may wait before they are parked. */
  keptInMemoryMs(): number {
    const waitMs = this.limits?.maxWaitMs ?? 0;
    return waitMs <= SHORT_WAIT_MS && this.isFilling(this.worker.clock.monotonic()) ? waitMs : 0;
  }

  /** Starts the batches that can start. */
  pump(limits: BatchLimits, now: number, readsBacklog: boolean): void {
    while (this.mayStart(now)) {
      const ready = this.gathering.next(limits, now);
      if (!ready) void this.wakeAfter(this.gathering.waitMs, now);
      if (!ready || !this.start(fitting(ready))) break;
    }
    if (readsBacklog) this.gathering.readAhead(limits);
  }

  private mayStart(now: number): boolean {
    const { throttle, tickets } = this.lane;
    return throttle.allowance(now, tickets.busy.loading, tickets.busy.sending) > 0;
  }

  private async wakeAfter(waitMs: number, now: number): Promise<void> {
    const ms = Math.ceil(Math.min(waitMs, LONGEST_TIMER_MS));
    if (waitMs === Infinity || now + ms >= this.wakesAt - 1) return;
    const at = (this.wakesAt = now + ms);
    await this.worker.clock.pause(ms);
    if (this.wakesAt !== at) return;
    this.wakesAt = Infinity;
    this.lane.pump();
  }

  private start(tickets: Ticket[]): boolean {
    const guess = Math.min(this.guessBytes, Math.floor(MAX_BATCH_BYTES / tickets.length));
    const shares = tickets.map((ticket) => knownBytes(ticket) || guess);
    const bytes = shares.reduce((sum, share) => sum + share);
    const claim = this.lane.claim(tickets[0]!.job, bytes);
    if (!claim) return false;
    for (const ticket of tickets) this.lane.tickets.startLoading(ticket, { inBatch: true });
    void this.lane.run(tickets, claim, this.attempt(tickets, shares, claim));
    return true;
  }

  private async attempt(tickets: Ticket[], shares: number[], claim: Claim): Promise<void> {
    const { lane, worker } = this;
    let askedAt, loads;
    // The batch counts once here, in place of its tickets.
    lane.tickets.busy.loading++;
    try {
      await worker.facts.room();
      askedAt = worker.clock.monotonic();
      loads = await Promise.all(
        tickets.map(({ job }, at): Loaded | Promise<Loaded> =>
          worker.facts.hasLately(job) ? { kind: 'obsolete' } : worker.loader.load(job, shares[at]!),
        ),
      );
    } finally {
      worker.capacity.loaded(claim);
      lane.tickets.busy.loading--;
    }

    const latest = loads.findLast((loaded) => loaded.kind === 'found');
    const isCurrent = latest && lane.learn(latest.state, askedAt, latest.target);
    const [left, members] = this.sift(tickets, loads);
    if (left.length === 0) return;
    this.guessBytes = Math.ceil(1.25 * Math.max(...left.map(knownBytes)));
    const isWhole = members.length === left.length && fitting(left).length === left.length;
    const isWanted = isCurrent && left.length <= (this.limits?.maxEvents ?? 0) && lane.active;
    if (isWhole && isWanted && lane.throttle.admit(worker.clock.monotonic(), lane.tickets.busy.sending)) {
      await this.send(left, members, latest.target);
    } else for (const ticket of left) lane.tickets.putBack(ticket);
  }

  /** Settles the tickets that need no request. Gives the others, and the members of those whose bodies were read. */
  private sift(tickets: Ticket[], loads: Loaded[]): [Ticket[], Member[]] {
    const { settings, clock } = this.worker;
    const [left, members]: [Ticket[], Member[]] = [[], []];
    loads.forEach((loaded, at) => {
      const ticket = tickets[at]!;
      if (loaded.kind === 'obsolete') return this.lane.settle(ticket);
      const expiry = endUntried(ticket.job, 'enabled', settings.retryPolicy.maxAgeMs, clock.wall());
      if (expiry && loaded.state.status === 'enabled') return this.lane.settle(ticket, expiry);
      [ticket.bytes, ticket.measured] = [loaded.bytes, true];
      left.push(ticket);
      if (loaded.body !== null) members.push({ job: ticket.job, id: loaded.id, envelope: loaded.body });
    });
    return [left, members];
  }

  private async send(tickets: Ticket[], members: Member[], target: Target): Promise<void> {
    const { lane, worker } = this;
    for (const ticket of tickets) lane.tickets.startSending(ticket);
    lane.tickets.busy.sending++;
    try {
      const { outcome, facts } = await worker.sender.attemptBatch(members, target);
      await lane.observe({ outcome, fact: facts[0]! }, target);
      tickets.forEach((ticket, at) => lane.settle(ticket, facts[at]));
    } catch (err) {
      if (!(err instanceof OwnFailure)) throw err;
      lane.observeOwnFailure(err, target);
      for (const ticket of tickets) lane.tickets.putBack(ticket);
    } finally {
      lane.tickets.busy.sending--;
    }
  }
}
