import { performance } from 'node:perf_hooks';
import { Injectable } from './nest-decorators';
import { pause } from './retrying';

/** Time, for code whose tests must be able to move it. */
@Injectable()
export class Clock {
  /** Milliseconds since 1970, for times that are stored. It can step, in either direction. */
  wall(): number {
    return Date.now();
  }

  /** Milliseconds since the process began, for measuring waits. It never steps. */
  monotonic(): number {
    return performance.now();
  }

  /** Waits, but no longer than until `signal` aborts. */
  pause(ms: number, signal?: AbortSignal): Promise<void> {
    return pause(ms, signal);
  }

  /** It does not keep the process alive. */
  every(ms: number, run: () => void): void {
    setInterval(run, ms).unref();
  }
}
