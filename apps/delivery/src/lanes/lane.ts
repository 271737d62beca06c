import type { Fact, HoldReason, Job } from '#surehook/domain';
import type { ConsumedRecord, OwnedPartition } from '#surehook/kafka';
import { log, pause, type Settings } from '#surehook/runtime';
import type { Sender } from '../attempt/sender';
import type { FactLog } from '../attempt/fact-log';
import type { EndpointTerms } from '#surehook/ledger';
import type { JobLoader, Loaded } from '../attempt/job-loader';
import { askedWaitMs } from '../attempt/fact-of-attempt';
import type { Backlog } from '../backlog/backlog';
import { endUntried } from './end-untried';
import { BYTES_PER_SOCKET, type Claim, type Sockets } from './sockets';
import { Throttle } from './throttle';
import { type Ticket, Tickets } from './tickets';

/** What a worker's lanes share. */
export interface Worker {
  settings: Settings;
  stopping: AbortSignal;
  sockets: Sockets;
  loader: JobLoader;
  sender: Sender;
  facts: FactLog;
  backlog: Backlog;
}

const TESTS_AT_ONCE = 4;
const MAX_PAGE = 256;

/** Works through one endpoint's jobs, as fast as its throttle and the shared sockets allow. */
export class Lane {
  readonly throttle: Throttle;
  readonly tickets: Tickets;
  lastUsedAt = 0;
  /** Tickets that hold sockets, being loaded or sent. Tests count apart, outside the endpoint's limits. */
  private running = 0;
  private sending = 0;
  private testing = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly endpoint: number,
    public partition: OwnedPartition,
    private readonly worker: Worker,
  ) {
    this.throttle = new Throttle(worker.settings.env.SUREHOOK_BREAKER_FAILURES);
    this.tickets = new Tickets(endpoint, worker.backlog, worker.facts, () => this.throttle.waitingOn(Date.now()));
  }

  take(job: Job, record: ConsumedRecord): void {
    this.lastUsedAt = Date.now();
    this.tickets.addRecord(job, record, this.lastUsedAt);
    this.pump();
  }

  /** The sweep has found rows of this endpoint. Gives what they wait on. */
  sawBacklog(state: EndpointTerms): HoldReason {
    this.lastUsedAt = Date.now();
    this.throttle.learn(state);
    this.tickets.cursor.noteRows();
    this.pump();
    return this.throttle.waitingOn(this.lastUsedAt);
  }

  private get active(): boolean {
    return !this.worker.stopping.aborted && !this.partition.revoked.aborted;
  }

  private readonly pump = (): void => {
    const { throttle, tickets } = this;
    if (this.partition.revoked.aborted) tickets.abandon();
    if (!this.active) return;
    const now = Date.now();
    const concurrency = throttle.concurrency(now);
    const held = throttle.heldBy(now) !== undefined;
    // A probe comes from the head of the backlog, where the untried deliveries are.
    if (held) tickets.putAllAway({ keepRows: concurrency > this.running });

    while (this.testing < TESTS_AT_ONCE && this.start(tickets.line.tests));
    while (
      throttle.allowance(now, this.running - this.sending, this.sending) > 0 &&
      this.start(tickets.line.nextQueue())
    );

    const page = held ? concurrency - this.running : Math.min(concurrency * 8, MAX_PAGE);
    if (tickets.line.parked.length < page / 2) tickets.cursor.fetch(page, this.receivePage);
    // Longer waits end with a sweep.
    const waitMs = throttle.opensAt() - now;
    if (waitMs > 0 && waitMs < 2000 && !this.timer) this.timer = setTimeout(this.wake, waitMs);
  };

  private readonly wake = (): void => {
    this.timer = undefined;
    this.pump();
  };

  private readonly receivePage = (jobs: Job[]): void => {
    this.tickets.addRows(jobs, Date.now());
    this.pump();
  };

  private start(queue: Ticket[] | undefined): boolean {
    if (!queue?.[0]) return false;
    const { job, sockets } = queue[0];
    const repeat = job.run > 1 || job.attempt > 1;
    const claim = { tenant: job.stream, sockets, repeat, hanging: this.throttle.hanging, first: this.running === 0 };
    if (!this.worker.sockets.take(claim, this.pump)) return false;
    void this.run(queue.shift()!, claim, queue === this.tickets.line.tests);
    return true;
  }

  private async run(ticket: Ticket, claim: Claim, isTest: boolean): Promise<void> {
    const counter = isTest ? 'testing' : 'running';
    this[counter]++;
    const result = await this.work(ticket, isTest).catch(async (err: unknown) => {
      log.error({ err, job: ticket.job }, 'a delivery could not be attempted; trying again');
      await pause(1000);
      return 'later' as const;
    });
    this[counter]--;
    this.worker.sockets.give(claim);
    if (result === 'later') this.tickets.putBack(ticket);
    // It fails only when the process stops before Kafka has the fact, and then the job is still on record.
    else this.tickets.settle(ticket, result).catch(() => undefined);
    this.pump();
  }

  /** Gives the fact that ends the job, nothing if it needs none, or `later` if it has to wait after all. */
  private async work(ticket: Ticket, isTest: boolean): Promise<Fact | undefined | 'later'> {
    if (this.worker.facts.hasLately(ticket.job)) return undefined;
    await this.worker.facts.room();
    const loaded = await this.worker.loader.load(ticket.job, ticket.sockets * BYTES_PER_SOCKET);
    if (loaded.kind === 'obsolete') return undefined;

    const now = Date.now();
    const job: Job = loaded.test ? { ...ticket.job, test: true } : ticket.job;
    this.throttle.learn(loaded.state, loaded.target);
    const ending = endUntried(job, loaded.state.status, this.worker.settings.retryPolicy.maxAgeMs, now);
    if (ending) return ending;
    ticket.sockets = Math.ceil(loaded.bytes / BYTES_PER_SOCKET);
    if (loaded.body === null || !this.active) return 'later';
    if (isTest) return this.attempt(job, loaded);
    if (!this.throttle.admit(now, this.sending)) return 'later';
    this.sending++;
    return this.attempt(job, loaded).finally(() => this.sending--);
  }

  private async attempt(job: Job, { id, body, target }: Extract<Loaded, { kind: 'found' }>): Promise<Fact> {
    const { outcome, fact } = await this.worker.sender.attempt(job, id, body!, target);
    this.throttle.observe(outcome, fact.at, job.test === true);
    const waitMs = job.test ? undefined : askedWaitMs(outcome, fact.at);
    if (waitMs) {
      this.throttle.holdUntil(fact.at + waitMs);
      await this.worker.backlog.hold(this.endpoint, 'retry_after', fact.at + waitMs);
    }
    return fact;
  }
}
