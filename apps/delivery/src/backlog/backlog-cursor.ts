import type { Job } from '#surehook/domain';
import type { Backlog, Position } from './backlog';

const HEAD: Position = { newest: null, sequence: 0, run: 0, attempt: 0 };

/**
 * Walks one endpoint's backlog in laps. Reading from the head each time would step over every row deleted so far,
 * for as long as an old snapshot keeps them.
 */
export class BacklogCursor {
  private position?: Position;
  private anotherLap = false;
  private reading = false;

  constructor(
    private readonly endpoint: number,
    private readonly backlog: Backlog,
  ) {}

  get mayHaveRows(): boolean {
    return this.reading || this.anotherLap || this.position !== undefined;
  }

  /** There are rows that this lap may miss. */
  noteRows(): void {
    this.anotherLap = true;
  }

  rewind(): void {
    this.anotherLap = this.mayHaveRows;
    this.position = undefined;
  }

  /** Asks for the next page, unless one is on its way or none is left. */
  fetch(size: number, receive: (jobs: Job[]) => void): void {
    if (this.reading || !this.mayHaveRows) return;
    if (!this.position) this.anotherLap = false;
    this.reading = true;
    void this.backlog.read(this.endpoint, this.position ?? HEAD, size).then(({ jobs, next }) => {
      this.reading = false;
      this.position = next;
      receive(jobs);
    });
  }
}
