/** Lets loops sleep until something changes. */
export class Wakeup {
  private readonly sleepers = new Set<() => void>();

  /** Resolves at the next `wake`, or after `ms`. */
  wait(ms?: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.sleepers.delete(wake);
        resolve();
      };
      const timer = ms === undefined ? undefined : setTimeout(wake, ms);
      this.sleepers.add(wake);
    });
  }

  /** Resolves once `done` holds, which is checked at each `wake`, or after `ms`. */
  async until(done: () => boolean, ms: number): Promise<void> {
    const deadline = performance.now() + ms;
    while (!done() && performance.now() < deadline) await this.wait(deadline - performance.now());
  }

  wake(): void {
    for (const wake of this.sleepers) wake();
  }
}
