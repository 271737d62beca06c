import { pause } from '#surehook/runtime';

const LINGER_MS = 25;
/** With fewer jobs in a parcel, or an event loop that is idle for longer, there is time to send each as it comes. */
const BUSY = { jobs: 8, utilization: 0.6 };

/**
 * Each parcel costs Kafka, the workers and Postgres a round of work, however few jobs it has. So under heavy load the
 * next is given a moment to fill.
 */
export class Linger {
  private before = performance.eventLoopUtilization();

  constructor(private readonly fullAt: number) {}

  async after(jobs: number): Promise<void> {
    const now = performance.eventLoopUtilization();
    const { utilization } = performance.eventLoopUtilization(now, this.before);
    this.before = now;
    if (jobs >= BUSY.jobs && jobs < this.fullAt && utilization > BUSY.utilization) await pause(LINGER_MS);
  }
}
