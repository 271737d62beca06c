import { setImmediate } from 'node:timers/promises';
import type { Clock } from '../src/clock';

/** A clock that moves only when a test moves it, so that an hour takes a moment and a run can be repeated. */
export class ManualClock implements Clock {
  private elapsed = 0;
  private wallAtStart = Date.UTC(2030, 0);
  /** Soonest first. */
  private readonly timers: { at: number; run: () => void }[] = [];

  wall(): number {
    return this.wallAtStart + this.elapsed;
  }

  monotonic(): number {
    return this.elapsed;
  }

  pause(ms: number, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      if (signal?.aborted) return resolve();
      signal?.addEventListener('abort', () => resolve(), { once: true });
      this.after(ms, resolve);
    });
  }

  every(ms: number, run: () => void): void {
    this.after(ms, () => {
      this.every(ms, run);
      run();
    });
  }

  /** Sets the wall clock alone, as a time server does. */
  step(ms: number): void {
    this.wallAtStart += ms;
  }

  /** Fires the timers of the next `ms` in order. Whatever each one sets off runs before the next fires. */
  async advance(ms: number): Promise<void> {
    const end = this.elapsed + ms;
    await setImmediate();
    while (this.timers[0] && this.timers[0].at <= end) {
      const { at, run } = this.timers.shift()!;
      this.elapsed = at;
      run();
      await setImmediate();
    }
    this.elapsed = end;
  }

  private after(ms: number, run: () => void): void {
    // Like Node's timers, it waits for whole milliseconds, and for one at least.
    const at = this.elapsed + Math.max(1, Math.ceil(ms));
    this.timers.splice(this.timers.findLastIndex((timer) => timer.at <= at) + 1, 0, { at, run });
  }
}
