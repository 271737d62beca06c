import type { Fact, HoldReason, Job } from '#surehook/domain';
import type { FactLog } from '../attempt/fact-log';
import type { Backlog } from '../backlog/backlog';
import { BacklogCursor } from '../backlog/backlog-cursor';
import { NEXT_STATES, newTicket, type Ticket, type TicketState } from './ticket';
import { WaitingLine } from './waiting-line';

/**
 * The jobs that one lane has in memory. Every change of a ticket's state is made here, so this is the one place that
 * must keep the rule: a job's record is released, or its row removed, only once the other or its fact is stored.
 */
export class Tickets {
  readonly line = new WaitingLine();
  readonly cursor: BacklogCursor;
  /** Parked test events are read apart, since they wait for neither a pause nor the rows ahead of them. */
  readonly testCursor: BacklogCursor;
  /** How many hold sockets. Tests count apart, outside the endpoint's limits. */
  readonly busy = { loading: 0, sending: 0, testing: 0 };
  private readonly inMemory = new Map<string, Ticket>();

  constructor(
    endpoint: number,
    private readonly backlog: Backlog,
    private readonly facts: Pick<FactLog, 'append'>,
    private readonly waitingOn: () => HoldReason,
  ) {
    this.cursor = new BacklogCursor((position, size) => backlog.read(endpoint, position, size));
    this.testCursor = new BacklogCursor((position, size) => backlog.readTests(endpoint, position, size));
  }

  get size(): number {
    return this.inMemory.size;
  }

  addRecord(job: Job, record: NonNullable<Ticket['record']>, now: number): void {
    const ticket = newTicket(job, record, now);
    // The twin's own record may belong to an ownership that has ended, so a row takes over before this one goes.
    if (this.add(ticket) !== ticket) this.park(ticket);
  }

  addRows(jobs: Job[], now: number): void {
    for (const job of jobs) this.add(newTicket(job, undefined, now));
  }

  /** Settles rows with no attempt. One that is already being worked on gets its outcome there. Gives how many it took. */
  async endRows(jobs: Job[], factOf: (job: Job) => Fact, now: number): Promise<number> {
    const tickets = jobs.map((job) => this.add(newTicket(job, undefined, now)));
    const waiting = tickets.filter(({ state }) => state === 'waiting');
    for (const ticket of waiting) this.line.remove(ticket);
    await Promise.all(waiting.map((ticket) => this.settle(ticket, factOf(ticket.job))));
    return waiting.length;
  }

  startLoading(ticket: Ticket, how?: { inBatch: boolean }): void {
    if (how || ticket.inBatch) ticket.inBatch = how?.inBatch;
    this.line.remove(ticket);
    this.move(ticket, 'loading');
  }

  startSending(ticket: Ticket): void {
    this.move(ticket, 'sending');
  }

  putBack(ticket: Ticket): void {
    this.move(ticket, 'waiting');
    this.line.putBack(ticket);
  }

  /** Ends a ticket, with the fact that it led to, if any. Rejects only if the process stops before Kafka has that. */
  async settle(ticket: Ticket, fact?: Fact): Promise<void> {
    this.move(ticket, 'settling');
    // The fact goes first: a crash here repeats the webhook, while the other order would lose its retry.
    if (fact) await this.facts.append(fact);
    ticket.record?.release();
    ticket.record = undefined;
    if (ticket.parked) await this.backlog.remove(ticket.job);
    this.move(ticket, 'gone');
  }

  /** Ends a ticket whose job has been stored among those that wait for their turn. That took its row, if it had one. */
  leaveHeld(ticket: Ticket): void {
    // A row that the job has by now is the one that frees it, and must stay.
    ticket.parked = false;
    void this.settle(ticket);
  }

  /** Frees the offsets of the oldest that came by `time`, and gives how many. Those that only wait leave memory too. */
  parkArrivedBy(time: number, most = Infinity): number {
    let parked = 0;
    for (const ticket of this.inMemory.values()) {
      if (ticket.arrivedAt > time || parked === most) break;
      if (!ticket.record) continue;
      parked++;
      if (ticket.state === 'waiting') {
        this.line.remove(ticket);
        this.putAway(ticket);
      } else this.park(ticket);
    }
    return parked;
  }

  /** For an endpoint that will take nothing but tests for a while. */
  putAllAway({ keepRows }: { keepRows: boolean }): void {
    const { first, repeat, parked } = this.line;
    for (const queue of keepRows ? [first, repeat] : [first, repeat, parked]) {
      for (const ticket of queue.splice(0)) this.putAway(ticket);
    }
    if (!keepRows) this.cursor.rewind();
  }

  /** Leaves what waits to the partition's next owner. */
  abandon(): void {
    const { first, repeat, parked, tests } = this.line;
    for (const queue of [first, repeat, parked, tests]) for (const ticket of queue.splice(0)) this.move(ticket, 'gone');
    this.cursor.rewind();
    this.testCursor.rewind();
  }

  /** Gives the ticket that now stands for the job: this one, or a twin that was here first and must remove its row. */
  private add(ticket: Ticket): Ticket {
    const twin = this.inMemory.get(ticket.key);
    if (twin) {
      twin.parked = true;
      return twin;
    }
    this.inMemory.set(ticket.key, ticket);
    this.line.queueFor(ticket).push(ticket);
    return ticket;
  }

  private putAway(ticket: Ticket): void {
    this.park(ticket);
    this.move(ticket, 'gone');
    (ticket.job.test ? this.testCursor : this.cursor).noteRows();
  }

  private park(ticket: Ticket): void {
    const { record } = ticket;
    if (!record) return;
    ticket.record = undefined;
    ticket.parked = true;
    void this.backlog.park(ticket.job, this.waitingOn()).then(() => record.release());
  }

  private move(ticket: Ticket, to: TicketState): void {
    const allowed: readonly TicketState[] = NEXT_STATES[ticket.state];
    if (!allowed.includes(to)) throw new Error(`a ticket cannot go from ${ticket.state} to ${to}`);
    this.count(ticket, -1);
    ticket.state = to;
    this.count(ticket, 1);
    if (to === 'gone') this.inMemory.delete(ticket.key);
  }

  private count({ job, state, inBatch }: Ticket, change: number): void {
    if (inBatch) return;
    if (state === 'loading' || state === 'sending') this.busy[job.test ? 'testing' : state] += change;
  }
}
