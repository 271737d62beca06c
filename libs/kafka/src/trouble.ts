import { log } from '#surehook/runtime';

const FIRST_DELAY_MS = 50;
const MAX_DELAY_MS = 1000;
const QUIET_MS = 2000;
const LASTING_MS = 3000;
const REMINDER_MS = 30_000;

/** Paces and reports a loop's failures. Elections and loading coordinators pass in a moment, and are not logged. */
export class Trouble {
  private failures = 0;
  private since = 0;
  private error: unknown;
  private reportedAt?: number;

  constructor(
    private readonly activity: string,
    private readonly quietMs = QUIET_MS,
  ) {}

  /** The latest failure, once they have gone on for too long to be a passing one. */
  get lasting(): unknown {
    return this.failures > 0 && Date.now() - this.since >= LASTING_MS ? this.error : undefined;
  }

  /** Gives the delay before the next try. */
  failed(error: unknown): number {
    const now = Date.now();
    this.error = error;
    if (this.failures === 0) this.since = now;
    if (now - this.since >= this.quietMs && now - (this.reportedAt ?? 0) >= REMINDER_MS) {
      this.reportedAt = now;
      log.error({ err: error }, `${this.activity} fails, and is tried until it works`);
    }
    return Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** this.failures++);
  }

  over(): void {
    if (this.reportedAt) log.info(`${this.activity} works again`);
    this.failures = 0;
    this.reportedAt = undefined;
  }
}
