/** Timers fire late; without this much catching up, a high rate could not be reached. */
const SLACK_MS = 25;

/** Spaces attempts evenly. An idle spell saves up no burst. */
export class RateLimit {
  perSecond: number | null = null;
  nextAt = 0;

  /** How many attempts may start now. */
  available(now: number): number {
    if (this.perSecond === null) return Infinity;
    return now < this.nextAt ? 0 : 1 + Math.floor(((now - this.slotAt(now)) * this.perSecond) / 1000);
  }

  take(now: number): void {
    if (this.perSecond !== null) this.nextAt = this.slotAt(now) + 1000 / this.perSecond;
  }

  private slotAt(now: number): number {
    return now - this.nextAt <= SLACK_MS ? this.nextAt : now;
  }
}
