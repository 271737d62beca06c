import { endsRun, type Fact, type HoldReason, type Job } from '#surehook/domain';
import type { ConsumedRecord, OwnedPartition } from '#surehook/kafka';
import type { EndpointTerms } from '#surehook/ledger';
import { type Clock, log, Setback, type Settings } from '#surehook/runtime';
import type { FactLog } from '../attempt/fact-log';
import { askedWaitMs } from '../attempt/fact-of-attempt';
import type { JobLoader, Loaded } from '../attempt/job-loader';
import { OwnFailure } from '../attempt/own-failure';
import type { Attempt, Sender } from '../attempt/sender';
import type { Target } from '../attempt/targets';
import type { Backlog, Hold } from '../backlog/backlog';
import { Batches } from '../batches/batches';
import type { Turns } from '../order/turns';
import type { Capacity, Claim, Shortage } from './capacity';
import { endUntried } from './end-untried';
import { Throttle } from './throttle';
import { isRepeat, type Ticket } from './ticket';
import { Tickets } from './tickets';

/** What a worker's lanes share. */
export interface Worker {
  settings: Settings;
  clock: Clock;
  stopping: AbortSignal;
  capacity: Capacity;
  /** The parked jobs that lanes hold for their batches. Counted at each tick, and kept roughly right in between. */
  gathered: { rows: number };
  loader: JobLoader;
  sender: Sender;
  facts: FactLog;
  backlog: Backlog;
  turns: Turns;
}

type Found = Extract<Loaded, { kind: 'found' }>;

const TESTS_AT_ONCE = 4;
const MAX_PAGE = 256;
/** Longer waits need no timer: they end with a sweep. */
const LONGEST_TIMER_MS = 2000;
const AFTER_ERROR_MS = 1000;
/** One for all lanes. Another job's success says nothing about the one that fails, so it ends by lapsing. */
const unattempted = new Setback('attempt a delivery', 3 * AFTER_ERROR_MS);

/**
 * Works through one endpoint's jobs, as fast as its throttle and the worker's capacity allow. Whatever happens ends in
 * `pump`, which starts the tickets that can start. `load` and `send` then take each through its states (`ticket.ts`).
 */
export class Lane {
  readonly throttle: Throttle;
  readonly tickets: Tickets;
  /** When it last got a job, or a sweep last found rows of it. */
  lastUsedAt = 0;
  /** What the worker lacked for its next ticket, when it last asked. */
  shortage?: Shortage;
  /** Only once its endpoint has asked for batches. */
  batches?: Batches;
  private shortOfLoadsAt = -Infinity;
  private timerIsSet = false;
  private ordered = false;

  constructor(
    endpoint: number,
    public partition: OwnedPartition,
    private readonly worker: Worker,
  ) {
    const { settings, backlog, clock } = worker;
    const facts = { append: (fact: Fact) => this.record(fact) };
    this.throttle = new Throttle(settings.env.SUREHOOK_BREAKER_FAILURES);
    this.tickets = new Tickets(endpoint, backlog, facts, () => this.waitingOn(clock.monotonic()));
  }

  take(job: Job, record: ConsumedRecord): void {
    this.lastUsedAt = this.worker.clock.monotonic();
    // The rest of the record would keep the whole answer of Kafka in memory for as long as the ticket waits.
    this.tickets.addRecord(job, { release: record.release }, this.lastUsedAt);
    if (this.batches) this.batches.pumpSoon();
    else this.pump(this.lastUsedAt);
  }

  /** A sweep that began at `askedAt` has found rows of this endpoint. Gives what they wait on. */
  sawBacklog(hold: Hold, askedAt: number): HoldReason {
    this.lastUsedAt = this.worker.clock.monotonic();
    this.learn(hold, askedAt);
    this.tickets.cursor.noteRows();
    if (hold.has_tests) this.tickets.testCursor.noteRows();
    this.pump();
    if (!hold.oldest && this.ordered) return this.throttle.heldBy(this.lastUsedAt) ?? 'order';
    return this.waitingOn(this.lastUsedAt);
  }

  private waitingOn(now: number): HoldReason {
    return this.throttle.heldBy(now) ?? (this.batches?.isFilling(now) ? 'batch' : this.throttle.waitingOn(now));
  }

  /** Whether the worker's own pace has held it back since `time`, as opposed to an endpoint's. */
  waitedForWorkerSince(time: number): boolean {
    // It may not have been woken because it lacks something else by now.
    if (this.shortage === 'loads') this.pump();
    return this.shortOfLoadsAt > time;
  }

  get active(): boolean {
    return !this.worker.stopping.aborted && !this.partition.revoked.aborted;
  }

  readonly pump = (now = this.worker.clock.monotonic()): void => {
    this.shortage = undefined;
    if (this.partition.revoked.aborted) this.tickets.abandon();
    if (!this.active) return;
    if (this.throttle.canSend(now)) this.startTests();
    this.startOthers(now);
    const waitMs = this.throttle.opensAt() - now;
    if (waitMs > 0 && waitMs < LONGEST_TIMER_MS && !this.timerIsSet) void this.pumpAfter(waitMs);
  };

  private async pumpAfter(ms: number): Promise<void> {
    this.timerIsSet = true;
    await this.worker.clock.pause(ms);
    this.timerIsSet = false;
    this.pump();
  }

  private startTests(): void {
    const { busy, line, testCursor } = this.tickets;
    while (busy.testing < TESTS_AT_ONCE && this.start(line.tests[0]));
    if (line.tests.length === 0) testCursor.fetch(TESTS_AT_ONCE * 4, this.receivePage);
  }

  private startOthers(now: number): void {
    const { throttle, tickets } = this;
    const { busy, line, cursor } = tickets;
    const concurrency = throttle.concurrency(now);
    const spare = (): number => concurrency - busy.loading - busy.sending;
    const held = throttle.heldBy(now) !== undefined;
    // A breaker's probe comes from the head of the backlog, where the untried deliveries are.
    if (held && !this.worker.backlog.isBusy) tickets.putAllAway({ keepRows: spare() > 0 });
    if (this.batches?.limits) return this.batches.pump(this.batches.limits, now, !held || spare() > 0);
    while (throttle.allowance(now, busy.loading, busy.sending) > 0 && this.start(line.next(this.isInOrder)));

    // By what is in flight, so that thousands of lanes that get no socket do not each keep a full page.
    const pace = Math.min(concurrency, busy.loading + busy.sending + 1);
    const page = held ? spare() : Math.min(pace * 8, MAX_PAGE);
    if (line.parked.length < page / 2) cursor.fetch(page, this.receivePage);
  }

  readonly receivePage = (jobs: Job[]): void => {
    this.tickets.addRows(jobs, this.worker.clock.monotonic());
    this.pump();
  };

  /** An endpoint that takes one request at a time gets its events oldest first, even if some of them were parked. */
  private readonly isInOrder = (ticket: Ticket): boolean =>
    !this.throttle.oneAtATime || !this.tickets.line.wouldOvertake(ticket, this.tickets.cursor.mayHaveRows);

  /** Gives false if there is no ticket, or no capacity for it. */
  private start(ticket: Ticket | undefined): boolean {
    const claim = ticket && this.claim(ticket.job, ticket.bytes);
    if (!claim) return false;
    this.tickets.startLoading(ticket);
    void this.run([ticket], claim, this.load(ticket, claim));
    return true;
  }

  /** What one request needs of the worker, if that can be had now. */
  claim(job: Job, bytes: number): Claim | undefined {
    const idleEndpoint = this.tickets.busy.loading + this.tickets.busy.sending === 0;
    const claim = { tenant: job.stream, bytes, repeat: isRepeat(job), hanging: this.throttle.hanging, idleEndpoint };
    this.shortage = this.worker.capacity.take(claim, this.pump);
    if (this.shortage === 'loads') this.shortOfLoadsAt = this.worker.clock.monotonic();
    return this.shortage ? undefined : claim;
  }

  /** Sees one request's `work` to its end, and gives its claim back. */
  async run(tickets: Ticket[], claim: Claim, work: Promise<void>): Promise<void> {
    try {
      await work;
    } catch (err) {
      // A bug, which may be about this job alone. It keeps its socket meanwhile, so that it cannot spin.
      log.error({ err, job: tickets[0]!.job }, 'a delivery could not be attempted; trying again');
      unattempted.failed(err);
      const unfinished = tickets.filter(({ state }) => state === 'loading' || state === 'sending');
      await this.worker.clock.pause(AFTER_ERROR_MS);
      for (const ticket of unfinished) this.tickets.putBack(ticket);
    }
    this.worker.capacity.give(claim);
    this.pump();
  }

  private async load(ticket: Ticket, claim: Claim): Promise<void> {
    const { clock, facts, loader, settings, capacity } = this.worker;
    let askedAt, loaded;
    try {
      if (facts.hasLately(ticket.job)) return this.settle(ticket);
      await facts.room();
      askedAt = clock.monotonic();
      loaded = await loader.load(ticket.job, claim.bytes);
    } finally {
      capacity.loaded(claim);
    }
    if (loaded.kind === 'obsolete') return this.settle(ticket);
    if (!this.learn(loaded.state, askedAt, loaded.target)) return this.tickets.putBack(ticket);

    // The event knows best: rows that an earlier release parked do not say that they are tests.
    const job: Job = loaded.test ? { ...ticket.job, test: true } : ticket.job;
    const ending = endUntried(job, loaded.state.status, settings.retryPolicy.maxAgeMs, clock.wall());
    if (ending) return this.settle(ticket, ending);
    if (loaded.target.batch && !job.test) return this.tickets.putBack(ticket);
    if (loaded.state.ordering !== 'none' && !job.test) {
      const turn = await this.worker.turns.ask(job, loaded.state.ordering);
      if (turn.standing === 'held') return this.tickets.leaveHeld(ticket);
      if (turn.standing === 'finished') return this.settle(ticket, turn.fact);
    }
    ticket.bytes = loaded.bytes;
    if (loaded.body === null || !this.admit(ticket)) return this.tickets.putBack(ticket);
    await this.send(ticket, job, loaded);
  }

  private admit(ticket: Ticket): boolean {
    if (!this.active) return false;
    if (ticket.job.test) return true;
    return this.isInOrder(ticket) && this.throttle.admit(this.worker.clock.monotonic(), this.tickets.busy.sending);
  }

  private async send(ticket: Ticket, job: Job, { id, body, target }: Found): Promise<void> {
    const { clock, sender } = this.worker;
    this.tickets.startSending(ticket);
    let made;
    try {
      made = await sender.attempt(job, id, body!, target);
    } catch (err) {
      if (!(err instanceof OwnFailure)) throw err;
      this.observeOwnFailure(err, target);
      return this.tickets.putBack(ticket);
    }

    if (!made) return this.settle(ticket, { kind: 'cancelled', job, at: clock.wall() });
    await this.observe(made, target);
    this.settle(ticket, made.fact);
  }

  observeOwnFailure(err: OwnFailure, target: Target): void {
    if (!this.throttle.ownFailure) log.error({ err, endpoint_id: target.id }, "an endpoint's deliveries must wait");
    this.throttle.observeOwnFailure(err, target.revision, this.worker.clock.monotonic());
  }

  /** Tells the throttle what came of one request, and stores the wait that it asked for, if any. */
  async observe({ outcome, fact }: Attempt, target: Target): Promise<void> {
    const [{ clock, backlog }, { job }] = [this.worker, fact];
    const now = clock.monotonic();
    this.throttle.observe(outcome, target.revision, now, job.test === true);
    const waitMs = job.test ? undefined : askedWaitMs(outcome, fact.at);
    if (waitMs) {
      this.throttle.retryAfter.asked(now + waitMs);
      const asker = { endpoint: target.endpoint, endpoint_id: target.id, url: target.url };
      await backlog.retryAfter({ ...asker, asked_at: fact.report.started_at, until: fact.at + waitMs });
      this.throttle.retryAfter.stored(clock.monotonic());
    }
  }

  settle(ticket: Ticket, fact?: Fact): void {
    // Its socket need not wait for this. If the process stops first, the job is still on record.
    this.tickets.settle(ticket, fact).catch(() => undefined);
  }

  /** The next in line need not wait for Kafka to have the fact, since the finished turn keeps a copy. */
  private record(fact: Fact): Promise<void> {
    const appended = this.worker.facts.append(fact);
    if (!this.ordered || fact.job.test || !endsRun(fact)) return appended;
    const finished = this.worker.turns.finish(fact).then((freed) => {
      if (freed.length === 0) return;
      // They are in the backlog, and taking them now only saves reading it.
      if (this.tickets.line.parked.length < MAX_PAGE) this.receivePage(freed);
      else this.tickets.cursor.noteRows();
    });
    return Promise.all([appended, finished]).then(() => undefined);
  }

  /** Gives false if the terms are out of date already. */
  learn(
    { revision, status, ordering, retry_after_until }: EndpointTerms,
    askedAt: number,
    target?: Found['target'],
  ): boolean {
    const { throttle, worker } = this;
    const retryAfterUntil = retry_after_until ? +retry_after_until - worker.clock.wall() + worker.clock.monotonic() : 0;
    if (!throttle.learn({ revision, status, askedAt, retryAfterUntil })) return false;
    this.ordered = ordering !== 'none';
    const wasOneAtATime = throttle.oneAtATime;
    if (target) throttle.learnLimits(target);
    if (target?.batch) this.batches ??= new Batches(this, worker);
    this.batches?.learn({ revision, status }, target);
    // A former owner may have parked older events, which no sweep has shown to this lane yet.
    if (throttle.oneAtATime && !wasOneAtATime) this.tickets.cursor.noteRows();
    return true;
  }
}
