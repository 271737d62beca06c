import { setMaxListeners } from 'node:events';
import { Health } from './health';
import { log } from './log';
import { pause } from './retrying';
import { publicCause } from './setbacks';

/**
 * The order of a shutdown: stop taking work, finish what is in hand, commit and flush to Kafka,
 * close connections. The steps of one phase run together.
 */
const PHASES = ['intake', 'drain', 'flush', 'close'] as const;
export type Phase = (typeof PHASES)[number];

const FAILED_PASSES_UNTIL_UNREADY = 3;

export class Lifecycle {
  private readonly steps: { phase: Phase; run: () => unknown }[] = [];
  private readonly controller = new AbortController();
  /** Aborted as the shutdown begins. */
  readonly stopping = this.controller.signal;

  constructor(
    private readonly health: Health,
    private readonly ownsUpkeep = true,
  ) {
    setMaxListeners(0, this.stopping);
    health.watch('process', () => (this.stopping.aborted ? 'shutting down' : undefined));
  }

  on(phase: Phase, run: () => unknown): void {
    this.steps.push({ phase, run });
  }

  /** Runs `pass` now, then `intervalMs` after each ends, or at once after one that returns true (more to do). */
  every(name: string, intervalMs: number, pass: () => Promise<boolean | void>): void {
    let failures = 0;
    let cause = '';
    const loop = async (): Promise<void> => {
      while (!this.stopping.aborted) {
        let more: boolean | void = false;
        try {
          more = await pass();
          failures = 0;
        } catch (err) {
          failures++;
          cause = publicCause(err);
          if (!this.stopping.aborted) log.error({ err }, `${name} failed`);
        }
        // A failed pass comes round soon, so that a slow loop does not keep the process unready after an outage.
        if (!more) await pause(failures > 0 ? Math.min(intervalMs, 5000) : intervalMs, this.stopping);
      }
    };
    this.health.watch(name, () =>
      failures >= FAILED_PASSES_UNTIL_UNREADY ? `failed ${failures} times: ${cause}` : undefined,
    );
    const ended = loop();
    this.on('drain', () => ended);
  }

  /**
   * `every`, for a loop over what all copies of a service share. Of the processes behind one port, one runs it. Copies on
   * other machines run it too, so it must still be safe beside itself.
   */
  upkeep(name: string, intervalMs: number, pass: () => Promise<boolean | void>): void {
    if (this.ownsUpkeep) this.every(name, intervalMs, pass);
  }

  async stop(): Promise<void> {
    this.controller.abort();
    for (const phase of PHASES) {
      const steps = this.steps.filter((step) => step.phase === phase);
      for (const result of await Promise.allSettled(steps.map(async (step) => step.run()))) {
        if (result.status === 'rejected') log.error({ err: result.reason }, `the ${phase} phase of shutdown failed`);
      }
    }
  }
}
