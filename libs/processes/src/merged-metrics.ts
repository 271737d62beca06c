import type { ServiceName } from '#surehook/domain';
import { AggregatorRegistry, Counter, Gauge, Registry } from 'prom-client';
import type { Metrics } from './protocol';

const READY = 'surehook_service_ready';

const isGauge = ({ type }: Metrics[number]): boolean => String(type) === 'gauge';

/**
 * The metrics of several processes as those of one. Each metric names its `aggregator`, by default the sum. What a
 * process has counted stays in the sum when it is silent or dead: Prometheus would take any drop for a restart from zero,
 * and so count all the rest again.
 */
export class MergedMetrics {
  private readonly own = new Registry();
  private readonly restarts = new Counter({
    name: 'surehook_process_restarts_total',
    help: 'Times that one of the processes behind this port ended, and was started again',
    registers: [this.own],
  });
  /** By process number. */
  private readonly lastCounts = new Map<number, Metrics>();
  /** One sum, however many have died. */
  private countsOfDead: Metrics = [];

  constructor(private readonly services: ServiceName[]) {
    const gauge = (name: string, help: string, read: () => number): Gauge =>
      new Gauge({
        name,
        help,
        registers: [this.own],
        collect() {
          this.set(read());
        },
      });
    gauge('process_resident_memory_bytes', 'Resident memory size in bytes.', process.memoryUsage.rss);
    gauge('process_start_time_seconds', 'Start time of the process since unix epoch in seconds.', () =>
      Math.round(performance.timeOrigin / 1000),
    );
  }

  /** To be called as each answer arrives, and so before that process's `died`. */
  heard(number: number, metrics: Metrics): void {
    this.lastCounts.set(
      number,
      metrics.filter((metric) => !isGauge(metric)),
    );
  }

  died(number: number): void {
    this.restarts.inc();
    const sum = AggregatorRegistry.aggregate([this.countsOfDead, this.lastCounts.get(number) ?? []]);
    // The entries of an aggregated registry carry their values.
    this.countsOfDead = sum.getMetricsAsArray() as unknown as Metrics;
    this.lastCounts.delete(number);
  }

  /** `answers` has one entry for each process, undefined for one that gave none. */
  async text(answers: (Metrics | undefined)[]): Promise<string> {
    const gauges = answers.map((metrics = []) => metrics.filter(isGauge));
    const own = await this.own.getMetricsAsJSON();
    const merged = AggregatorRegistry.aggregate([own, ...gauges, ...this.lastCounts.values(), this.countsOfDead]);

    // There is one `/readyz`, so every service is ready or none is.
    const isReady = gauges.every((metrics) => metrics.find(({ name }) => name === READY)?.values[0]?.value === 1);
    merged.removeSingleMetric(READY);
    const help = '1 while /readyz passes, for each service behind this port';
    const ready = new Gauge({ name: READY, help, labelNames: ['service'], registers: [merged] });
    for (const service of this.services) ready.set({ service }, isReady ? 1 : 0);
    return merged.metrics();
  }
}
