import { type Fact, type HoldReason, type Job, jobKey } from '#surehook/domain';
import type { ConsumedRecord } from '#surehook/kafka';
import type { FactLog } from '../attempt/fact-log';
import type { Backlog } from '../backlog/backlog';
import { BacklogCursor } from '../backlog/backlog-cursor';
import { WaitingLine } from './waiting-line';

/** A job in memory. Until it is settled, it also stands in Kafka (`record`), in the backlog (`parked`), or in both. */
export interface Ticket {
  readonly job: Job;
  readonly key: string;
  readonly arrivedAt: number;
  record?: Pick<ConsumedRecord, 'release'>;
  parked: boolean;
  sockets: number;
}

const MAX_WAITING = 1000;

/** The jobs that one lane has in memory, and the rules that keep each of them on record somewhere else too. */
export class Tickets {
  readonly line = new WaitingLine();
  readonly cursor: BacklogCursor;
  private readonly inMemory = new Map<string, Ticket>();

  constructor(
    endpoint: number,
    private readonly backlog: Backlog,
    private readonly facts: FactLog,
    private readonly waitingOn: () => HoldReason,
  ) {
    this.cursor = new BacklogCursor(endpoint, backlog);
  }

  get size(): number {
    return this.inMemory.size;
  }

  has(job: Job): boolean {
    return this.inMemory.has(jobKey(job));
  }

  addRecord(job: Job, record: Ticket['record'], now: number): void {
    const ticket = { job, key: jobKey(job), arrivedAt: now, record, parked: false, sockets: 1 };
    const twin = this.inMemory.get(ticket.key);
    if (twin) {
      // The twin's own record may belong to an ownership that has ended, so a row takes over before this one goes.
      this.park(ticket);
      twin.parked = true;
    } else if (this.line.queueFor(ticket).length >= MAX_WAITING) {
      this.putAway(ticket);
    } else {
      this.inMemory.set(ticket.key, ticket);
      this.line.queueFor(ticket).push(ticket);
    }
  }

  addRows(jobs: Job[], now: number): void {
    for (const job of jobs) {
      const ticket = { job, key: jobKey(job), arrivedAt: now, parked: true, sockets: 1 };
      const twin = this.inMemory.get(ticket.key);
      if (twin) twin.parked = true;
      else {
        this.inMemory.set(ticket.key, ticket);
        this.line.parked.push(ticket);
      }
    }
  }

  putBack(ticket: Ticket): void {
    this.line.queueFor(ticket).unshift(ticket);
  }

  /** Frees the offsets of all that came by `time`. Those that only wait leave memory too. */
  parkArrivedBy(time: number): void {
    for (const ticket of this.line.takeArrivedBy(time, { tests: true })) this.putAway(ticket);
    for (const ticket of this.inMemory.values()) if (ticket.arrivedAt <= time) this.park(ticket);
  }

  /** For an endpoint that will take nothing for a while. */
  putAllAway({ keepRows }: { keepRows: boolean }): void {
    for (const ticket of this.line.takeArrivedBy(Infinity, { tests: false })) this.putAway(ticket);
    if (keepRows) return;
    for (const ticket of this.line.parked.splice(0)) this.putAway(ticket);
    this.cursor.rewind();
  }

  /** Ends a ticket, with the fact that it led to, if any. */
  async settle(ticket: Ticket, fact?: Fact): Promise<void> {
    // The fact goes first: a crash here repeats the webhook, while the other order would lose its retry.
    if (fact) await this.facts.append(fact);
    ticket.record?.release();
    ticket.record = undefined;
    if (ticket.parked) await this.backlog.remove(ticket.job);
    this.inMemory.delete(ticket.key);
  }

  /** Leaves what waits to the partition's next owner. */
  abandon(): void {
    const waiting = [...this.line.takeArrivedBy(Infinity, { tests: true }), ...this.line.parked.splice(0)];
    for (const { key } of waiting) this.inMemory.delete(key);
    this.cursor.rewind();
  }

  private putAway(ticket: Ticket): void {
    this.park(ticket);
    this.inMemory.delete(ticket.key);
    this.cursor.noteRows();
  }

  private park(ticket: Ticket): void {
    const { record } = ticket;
    if (!record) return;
    ticket.record = undefined;
    ticket.parked = true;
    void this.backlog.park(ticket.job, this.waitingOn()).then(() => record.release());
  }
}
