import { isRepeat, type Ticket } from './ticket';

const KINDS = ['first', 'repeat', 'parked'] as const;

/** A lane's tickets that wait in memory. The kinds take turns, so that none starves and a replay delays no live event. */
export class WaitingLine {
  /** Tests take no turn: they go ahead. */
  readonly tests: Ticket[] = [];
  readonly first: Ticket[] = [];
  readonly repeat: Ticket[] = [];
  readonly parked: Ticket[] = [];
  private turn = 0;

  queueFor({ job, record }: Ticket): Ticket[] {
    if (job.test) return this.tests;
    if (!record) return this.parked;
    return isRepeat(job) ? this.repeat : this.first;
  }

  /** Gives a ticket its old place, ahead of all that came after it. */
  putBack(ticket: Ticket): void {
    const queue = this.queueFor(ticket);
    const later = queue.findIndex(({ number }) => number > ticket.number);
    queue.splice(later < 0 ? queue.length : later, 0, ticket);
  }

  remove(ticket: Ticket): void {
    const queue = this.queueFor(ticket);
    if (queue[0] === ticket) queue.shift();
    else queue.splice(queue.indexOf(ticket), 1);
  }

  /** The ticket whose turn it is, of those that may go. */
  next(mayGo: (ticket: Ticket) => boolean): Ticket | undefined {
    for (let tried = 0; tried < KINDS.length; tried++) {
      const head = this[KINDS[(this.turn = (this.turn + 1) % KINDS.length)]!][0];
      if (head && mayGo(head)) return head;
    }
    return undefined;
  }

  /** Whether this is an event's first attempt, while that of an older event waits, or may be among the rows to come. */
  wouldOvertake({ job, record, number }: Ticket, rowsToCome: boolean): boolean {
    if (isRepeat(job)) return false;
    const [own, other] = record ? [this.first[0], this.parked[0]] : [this.parked[0], this.first[0]];
    // Within a queue it is arrival that counts. By sequence, a repeated record behind the head would block it for ever.
    if (own && own.number < number) return true;
    if (!other) return rowsToCome && record !== undefined;
    return !isRepeat(other.job) && other.job.sequence < job.sequence;
  }
}
