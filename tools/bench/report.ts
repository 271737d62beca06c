import Table from 'cli-table3';
import { availableParallelism, cpus, totalmem } from 'node:os';
import type { Result } from './rig';

const COLUMNS: Record<string, (result: Result) => string | number | undefined> = {
  scenario: (result) => result.scenario,
  delivered: (result) => result.delivered,
  missing: (result) => result.missing,
  repeats: (result) => result.duplicates,
  'per s': (result) => result.per_second,
  ceiling: (result) => result.ceiling,
  share: (result) => result.share?.toFixed(2),
  'p50 ms': (result) => result.p50_ms,
  'p99 ms': (result) => result.p99_ms,
  'CPU µs\nNode/PG/Kafka': ({ cpu_us }) => cpu_us && Object.values(cpu_us).map(Math.round).join('/'),
  'peak\nRSS MB': (result) => result.peak_rss_mb,
  'log trails\nms': (result) => result.log_trail_ms,
};

export function describeMachine(): object {
  const memory_gb = Math.round(totalmem() / 2 ** 30);
  return { cpu: cpus()[0]?.model, cores: availableParallelism(), memory_gb, node: process.version };
}

export function formatResults(results: Result[]): string {
  const table = new Table({ head: Object.keys(COLUMNS), style: { head: [], border: [], compact: true } });
  const counted = results.filter((result) => result.delivered !== undefined);
  table.push(...counted.map((result) => Object.values(COLUMNS).map((cell) => cell(result) ?? '')));
  const details = results.flatMap(({ scenario, details = {} }) =>
    Object.entries(details).map(([name, value]) => `${scenario}: ${name} ${JSON.stringify(value)}`),
  );
  return [table.toString(), ...details].join('\n');
}
