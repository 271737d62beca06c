import type { Ticket } from './tickets';

const KINDS = ['first', 'repeat', 'parked'] as const;

/** A lane's tickets that wait in memory. The kinds take turns, so that none starves and a replay delays no live event. */
export class WaitingLine {
  readonly tests: Ticket[] = [];
  readonly first: Ticket[] = [];
  readonly repeat: Ticket[] = [];
  readonly parked: Ticket[] = [];
  private turn = 0;

  get length(): number {
    return this.tests.length + this.first.length + this.repeat.length + this.parked.length;
  }

  queueFor({ job, parked }: Ticket): Ticket[] {
    if (parked) return this.parked;
    if (job.test) return this.tests;
    return job.run === 1 && job.attempt === 1 ? this.first : this.repeat;
  }

  /** The queue whose turn it is. Tests take no turn: they go ahead. */
  nextQueue(): Ticket[] | undefined {
    for (let tried = 0; tried < KINDS.length; tried++) {
      const queue = this[KINDS[(this.turn = (this.turn + 1) % KINDS.length)]!];
      if (queue.length > 0) return queue;
    }
    return undefined;
  }

  /** Takes out the tickets that still hold a Kafka record and came no later than `time`. */
  takeArrivedBy(time: number, { tests }: { tests: boolean }): Ticket[] {
    return [this.first, this.repeat, ...(tests ? [this.tests] : [])].flatMap((queue) => {
      const younger = queue.findIndex(({ arrivedAt }) => arrivedAt > time);
      return queue.splice(0, younger < 0 ? queue.length : younger);
    });
  }
}
