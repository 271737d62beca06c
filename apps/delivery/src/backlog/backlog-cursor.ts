import type { Job } from '#surehook/domain';
import type { BacklogPage, Position } from './backlog';

const HEAD: Position = { newest: null, sequence: 0, run: 0, attempt: 0 };

/**
 * Walks one endpoint's backlog in laps. Reading from the head each time would step over every row deleted so far,
 * for as long as an old snapshot keeps them.
 */
export class BacklogCursor {
  private position?: Position;
  private anotherLap = false;
  private reading = false;
  private rewound = false;

  constructor(private readonly read: (position: Position, size: number) => Promise<BacklogPage>) {}

  get mayHaveRows(): boolean {
    return this.reading || this.anotherLap || this.position !== undefined;
  }

  /** There are rows that this lap may miss. */
  noteRows(): void {
    this.anotherLap = true;
  }

  /** Starts again at the head. A page that is on its way is dropped, or it would go ahead of the rows before it. */
  rewind(): void {
    this.anotherLap = this.mayHaveRows;
    this.position = undefined;
    this.rewound = true;
  }

  /** Asks for the next page, unless one is on its way or none is left. */
  fetch(size: number, receive: (jobs: Job[]) => void): void {
    if (this.reading || !this.mayHaveRows) return;
    if (!this.position) this.anotherLap = false;
    this.reading = true;
    this.rewound = false;
    void this.read(this.position ?? HEAD, size).then(({ jobs, next }) => {
      this.reading = false;
      if (!this.rewound) this.position = next;
      receive(this.rewound ? [] : jobs);
    });
  }
}
