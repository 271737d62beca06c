import { pause } from './retrying';

const REST_TO_WORK = 4;
/** A step that took long has mostly waited. */
const LONGEST_REST_MS = 1000;

/**
 * Keeps a long piece of upkeep to a fifth of the time, so that traffic has the rest. After `patienceMs` it rests no
 * more, since the work must end before the next comes due.
 */
export class Pace {
  private readonly beganAt = performance.now();
  private restedAt = this.beganAt;

  constructor(
    private readonly patienceMs: number,
    private readonly signal: AbortSignal,
  ) {}

  /** Call it after each step. Gives whether to go on. */
  async rest(): Promise<boolean> {
    const now = performance.now();
    if (now - this.beganAt < this.patienceMs) {
      await pause(Math.min((now - this.restedAt) * REST_TO_WORK, LONGEST_REST_MS), this.signal);
    }
    this.restedAt = performance.now();
    return !this.signal.aborted;
  }
}
