/**
 * A lane's copy of the wait that its endpoint asked for. Postgres has the last word, since it is there that the owner
 * lifts the wait; but a reading that was asked for before the wait was stored cannot know of it.
 */
export class RetryAfter {
  until = 0;
  private storing = 0;
  private storedAt = -Infinity;

  /** The endpoint has just asked. Call `stored` once Postgres knows. */
  asked(until: number): void {
    this.until = Math.max(this.until, until);
    this.storing++;
  }

  stored(now: number): void {
    this.storing--;
    this.storedAt = now;
  }

  /** Takes what Postgres said, or 0 for no wait. Gives whether that ends a wait before its time. */
  learn(until: number, askedAt: number): boolean {
    const before = this.until;
    const knowsAll = this.storing === 0 && askedAt > this.storedAt;
    this.until = knowsAll ? until : Math.max(before, until);
    return this.until === 0 && before > askedAt;
  }
}
