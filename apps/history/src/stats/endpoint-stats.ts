import { Injectable } from '@nestjs/common';
import { Invalid, Moment, Timestamp } from '#surehook/domain';
import { findEndpoint } from '#surehook/ledger';
import type { Caller } from '#surehook/http';
import { Database } from '#surehook/postgres';
import { duration } from '#surehook/runtime';
import { z } from 'zod';
import { type DurationClass, summarise, Summary } from './summarise';

const INTERVALS = ['5m', '1h', '6h', '1d'] as const;
const DAY_MS = 24 * 3600_000;
const MAX_PERIODS = 1000;
const PERIODS_TO_CHART = 60;

export const StatsFilters = z.object({
  since: Moment.optional().describe('By default a day before `until`. Rounded down to the interval'),
  until: Moment.optional().describe('By default now. Rounded up to the interval'),
  interval: z
    .enum(INTERVALS)
    .optional()
    .describe(`By default the shortest that gives at most ${PERIODS_TO_CHART} periods`),
});
export type StatsFilters = z.output<typeof StatsFilters>;

export const Stats = z
  .object({
    interval: z.enum(INTERVALS),
    total: Summary,
    data: z.array(Summary.extend({ start: Timestamp })).describe('Every period, oldest first, empty ones too'),
  })
  .meta({ id: 'EndpointStats' });
export type Stats = z.output<typeof Stats>;

// The row with no start is that of the whole window.
const HISTOGRAMS = `
  WITH periods AS (
    SELECT date_bin($4 * interval '1 ms', start, $2) AS start, duration_class,
           sum(succeeded) AS succeeded, sum(failed) AS failed, sum(total_ms) AS total_ms
    FROM surehook_history.stats WHERE endpoint = $1 AND start >= $2 AND start < $3 GROUP BY 1, 2
  )
  SELECT start, json_agg(classes ORDER BY duration_class) AS classes FROM (
    TABLE periods
    UNION ALL
    SELECT NULL, duration_class, sum(succeeded), sum(failed), sum(total_ms) FROM periods GROUP BY 2
  ) classes GROUP BY start`;

@Injectable()
export class EndpointStats {
  constructor(private readonly database: Database) {}

  async read(caller: Caller, id: string, filters: StatsFilters): Promise<Stats> {
    const { endpoint } = await findEndpoint(this.database, caller, id);
    const { interval, intervalMs, periods, startOf } = windowOf(filters);
    const rows = await this.database.query<{ start: Date | null; classes: DurationClass[] }>(HISTOGRAMS, [
      endpoint,
      startOf(0),
      startOf(periods),
      intervalMs,
    ]);
    const histograms = new Map(rows.map(({ start, classes }) => [start?.getTime(), classes]));
    const summaryOf = (start?: Date): Summary => summarise(histograms.get(start?.getTime()) ?? []);
    const data = Array.from({ length: periods }, (_, period) => ({
      start: startOf(period),
      ...summaryOf(startOf(period)),
    }));
    return { interval, total: summaryOf(), data };
  }
}

interface Window {
  interval: Stats['interval'];
  intervalMs: number;
  periods: number;
  startOf(period: number): Date;
}

function windowOf(filters: StatsFilters): Window {
  const until = filters.until?.getTime() ?? Date.now();
  const since = filters.since?.getTime() ?? until - DAY_MS;
  if (since >= until) throw Invalid.field('since', 'must be before until');
  const suitsChart = (interval: string): boolean => until - since <= duration.parse(interval) * PERIODS_TO_CHART;
  const interval = filters.interval ?? INTERVALS.find(suitsChart) ?? '1d';
  const intervalMs = duration.parse(interval);
  const first = Math.floor(since / intervalMs);
  const periods = Math.ceil(until / intervalMs) - first;
  if (periods > MAX_PERIODS) throw Invalid.field('since', `must be at most ${MAX_PERIODS} intervals before until`);
  return { interval, intervalMs, periods, startOf: (period) => new Date((first + period) * intervalMs) };
}
