import { type Lifecycle, log } from '#surehook/runtime';

/** Ends the process on SIGTERM or SIGINT, from its very start: a container's first process ignores an unhandled signal. */
export class StopSignals {
  /** What to drain first. There is nothing until the services are mounted. */
  lifecycle?: Lifecycle;

  constructor(private readonly deadlineMs: number) {
    process.on('SIGTERM', this.stop).on('SIGINT', this.stop);
  }

  private readonly stop = async (signal: string): Promise<void> => {
    if (this.lifecycle?.stopping.aborted) return;
    log.info({ signal }, 'draining');
    setTimeout(() => {
      log.warn('stopping before all was committed; what was not will be repeated');
      process.exit(0);
    }, this.deadlineMs);
    await this.lifecycle?.stop();
    process.exit(0);
  };
}
