import type { ServiceName } from '#surehook/domain';
import { log, OperatorError, pause, type Settings } from '#surehook/runtime';
import cluster from 'node:cluster';
import { MergedMetrics } from './merged-metrics';
import type { Part } from './plan';
import type { Faults, Orders } from './protocol';
import { Supervised } from './supervised';

const FIRST_DELAY_MS = 250;
/** Also how long a process must have lived for its next restart to be a quick one again. */
const LONGEST_DELAY_MS = 30_000;
/** After its own deadline, a process that is still there can only be frozen. */
const LAST_WAIT_MS = 2000;

/** The wait before a restart doubles for as long as the process keeps dying young. */
export function restartDelayMs(previousMs: number, livedMs: number): number {
  if (livedMs >= LONGEST_DELAY_MS) return FIRST_DELAY_MS;
  return Math.min(Math.max(2 * previousMs, FIRST_DELAY_MS), LONGEST_DELAY_MS);
}

/**
 * Runs a process for each part until SIGTERM or SIGINT, and then drains them. Rejects, after draining the others, if one
 * has a fault that a restart would not cure. It holds the port, and loads no service.
 */
export async function supervise(
  settings: Settings,
  services: ServiceName[],
  parts: Part[],
  options: { migrate: boolean },
): Promise<void> {
  if (!cluster.isPrimary) {
    throw new OperatorError('SUREHOOK_PROCESSES must be 1 under the cluster mode of another process manager');
  }
  // The processes accept connections themselves. If the supervisor dealt them out, one that it was handing to a process
  // as that died or stopped listening would stay open and unanswered for ever.
  cluster.schedulingPolicy = cluster.SCHED_NONE;
  log.level = settings.env.SUREHOOK_LOG_LEVEL;
  const orders = parts.map((part, index) => ({ ...part, number: index + 1, allServices: services }));
  await new Supervisor(orders, options.migrate, settings.shutdownDeadlineMs + LAST_WAIT_MS).run();
}

class Supervisor {
  private readonly stopping = new AbortController();
  /** The latest run of each process. */
  private readonly runs = new Map<Orders, Supervised>();
  private readonly merged: MergedMetrics;
  private onMigrated?: () => void;
  private fault?: string;

  constructor(
    private readonly orders: Orders[],
    private mustMigrate: boolean,
    private readonly deadlineMs: number,
  ) {
    this.merged = new MergedMetrics(orders[0]!.allServices);
  }

  async run(): Promise<void> {
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => this.stop());
    log.info({ processes: this.orders.map(({ services }) => services.join(' ')) }, 'starting processes');
    const [first, ...rest] = this.orders;
    const kept = [this.keepRunning(first!)];
    if (this.mustMigrate) await Promise.race([new Promise<void>((resolve) => (this.onMigrated = resolve)), ...kept]);
    await Promise.all([...kept, ...rest.map((orders) => this.keepRunning(orders))]);
    if (this.fault) throw new OperatorError(this.fault);
  }

  private async keepRunning(orders: Orders): Promise<void> {
    const { signal: stopped } = this.stopping;
    for (let delayMs = 0, hasServed = false; !stopped.aborted; await pause(delayMs, stopped)) {
      const startedAt = performance.now();
      const run = this.start(orders);
      const { code, signal } = await run.ended;
      if (stopped.aborted) return;
      hasServed ||= run.hasServed;
      // It has never worked, and nobody killed it: a lone process would have ended here too.
      if (code && !hasServed) return this.stop(`${nameOf(orders)} could not start; its last words are above`);
      this.merged.died(orders.number);
      delayMs = restartDelayMs(delayMs, performance.now() - startedAt);
      const { number, services } = orders;
      log.error({ process: number, services, code, signal, delay_ms: delayMs }, 'a process ended; starting it again');
    }
  }

  private start(orders: Orders): Supervised {
    const run = new Supervised(orders, this.mustMigrate, {
      migrated: () => {
        this.mustMigrate = false;
        this.onMigrated?.();
      },
      failed: (message) => this.stop(message),
      faults: () => this.faults(),
      metrics: () => this.metrics(),
    });
    this.runs.set(orders, run);
    return run;
  }

  private stop(fault?: string): void {
    if (this.stopping.signal.aborted) return;
    this.fault = fault;
    this.stopping.abort();
    const signalAll = (signal: NodeJS.Signals): void => this.runs.forEach((run) => run.signal(signal));
    signalAll('SIGTERM');
    setTimeout(signalAll, this.deadlineMs, 'SIGKILL').unref();
  }

  /** Where several have a fault in the same part, such as `postgres`, one of them speaks for all. */
  private async faults(): Promise<Faults> {
    const each = this.orders.map(async (orders) => {
      const silent = (reason: string): Faults => ({ [nameOf(orders)]: reason });
      const answer = this.runs.get(orders)?.ask('faults');
      return answer?.catch((error: Error) => silent(error.message)) ?? silent('is starting');
    });
    return Object.assign({}, ...(await Promise.all(each)));
  }

  private async metrics(): Promise<string> {
    const each = this.orders.map(async (orders) => {
      const metrics = await this.runs
        .get(orders)
        ?.ask('metrics')
        .catch(() => undefined);
      if (metrics) this.merged.heard(orders.number, metrics);
      return metrics;
    });
    return this.merged.text(await Promise.all(each));
  }
}

function nameOf({ number, services }: Orders): string {
  return `process ${number} (${services.join(', ')})`;
}
