/**
 * Shares a few connections between tenants. A tenant gets another only while it holds less than half as many as are
 * free, so however many it asks for, some are left for the next.
 */
export class Turns {
  private readonly held = new Map<string, number>();
  /** By tenant, in the order of their turns. */
  private readonly waiting = new Map<string, Set<() => void>>();

  constructor(private free: number) {}

  /** Gives false if no turn came within `waitMs`. After true, call `end`. */
  take(tenant: string, waitMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const line = this.waiting.get(tenant) ?? new Set();
      const start = (): void => {
        clearTimeout(timer);
        resolve(true);
      };
      const timer = setTimeout(() => {
        line.delete(start);
        if (line.size === 0) this.waiting.delete(tenant);
        resolve(false);
      }, waitMs);
      this.waiting.set(tenant, line.add(start));
      this.handOut();
    });
  }

  end(tenant: string): void {
    const held = this.held.get(tenant)! - 1;
    if (held === 0) this.held.delete(tenant);
    else this.held.set(tenant, held);
    this.free++;
    this.handOut();
  }

  private handOut(): void {
    // A tenant that is served goes to the back of the map, where this loop meets it again.
    for (const [tenant, line] of this.waiting) {
      if (this.free === 0) return;
      const held = this.held.get(tenant) ?? 0;
      if (held * 2 >= this.free) continue;
      const [start] = line;
      line.delete(start!);
      this.waiting.delete(tenant);
      if (line.size > 0) this.waiting.set(tenant, line);
      this.held.set(tenant, held + 1);
      this.free--;
      start!();
    }
  }
}
