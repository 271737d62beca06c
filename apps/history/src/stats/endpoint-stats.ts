import { Injectable } from '@nestjs/common';
import { Invalid, Moment, printable, Timestamp } from '#surehook/domain';
import { findEndpoint } from '#surehook/ledger';
import type { Caller } from '#surehook/http';
import { Database } from '#surehook/postgres';
import { duration } from '#surehook/runtime';
import { z } from 'zod';
import { DAY_MS, LocalDays } from './local-days';
import { type DurationClass, summarise, Summary } from './summarise';

const INTERVALS = ['5m', '1h', '6h', '1d'] as const;
const MAX_PERIODS = 1000;
const PERIODS_TO_CHART = 60;

export const StatsFilters = z.object({
  since: Moment.optional().describe('By default a day before `until`. Rounded down to the interval'),
  until: Moment.optional().describe('By default now. Rounded up to the interval'),
  interval: z
    .enum(INTERVALS)
    .optional()
    .describe(`By default the shortest that gives at most ${PERIODS_TO_CHART} periods`),
  time_zone: printable(64)
    .optional()
    .describe('Such as `America/Chicago`: where periods of `1d` start at midnight. By default UTC'),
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
    SELECT ($4::timestamptz[])[width_bucket(start, $4::timestamptz[])] AS start, duration_class,
           sum(succeeded) AS succeeded, sum(failed) AS failed, sum(total_ms) AS total_ms
    FROM surehook_history.stats WHERE endpoint = $1 AND start >= $2 AND start < $3 GROUP BY 1, 2
  )
  SELECT start, json_agg(classes) AS classes FROM (
    TABLE periods
    UNION ALL
    SELECT NULL, duration_class, sum(succeeded), sum(failed), sum(total_ms) FROM periods GROUP BY 2
  ) classes GROUP BY start`;

@Injectable()
export class EndpointStats {
  constructor(private readonly database: Database) {}

  async read(caller: Caller, id: string, filters: StatsFilters): Promise<Stats> {
    const { endpoint, tenant_id } = await findEndpoint(this.database, caller, id);
    const { interval, starts, end } = windowOf(filters);
    const rows = await this.database.lists
      .of(tenant_id)
      .query<{ start: Date | null; classes: DurationClass[] }>(HISTOGRAMS, [endpoint, starts[0], end, starts]);
    const histograms = new Map(rows.map(({ start, classes }) => [start?.getTime(), classes]));
    const summaryOf = (start?: Date): Summary => summarise(histograms.get(start?.getTime()) ?? []);
    const data = starts.map((start) => ({ start, ...summaryOf(start) }));
    return { interval, total: summaryOf(), data };
  }
}

interface Window {
  interval: Stats['interval'];
  /** Of each period. */
  starts: Date[];
  end: Date;
}

function windowOf(filters: StatsFilters): Window {
  const until = filters.until?.getTime() ?? Date.now();
  const since = filters.since?.getTime() ?? until - DAY_MS;
  if (since >= until) throw Invalid.field('since', 'must be before until');
  const suitsChart = (interval: string): boolean => until - since <= duration.parse(interval) * PERIODS_TO_CHART;
  const interval = filters.interval ?? INTERVALS.find(suitsChart) ?? '1d';
  const intervalMs = duration.parse(interval);
  const days = daysIn(filters.time_zone ?? 'UTC');
  const periodOf = (time: number): number => (interval === '1d' ? days.dayOf(time) : Math.floor(time / intervalMs));
  const startOf = (period: number): Date => new Date(interval === '1d' ? days.startOf(period) : period * intervalMs);
  const first = periodOf(since);
  const length = periodOf(until - 1) + 1 - first;
  if (length > MAX_PERIODS) throw Invalid.field('since', `must be at most ${MAX_PERIODS} intervals before until`);
  return { interval, starts: Array.from({ length }, (_, at) => startOf(first + at)), end: startOf(first + length) };
}

function daysIn(timeZone: string): LocalDays {
  try {
    return new LocalDays(timeZone);
  } catch {
    throw Invalid.field('time_zone', 'must be the name of a time zone, such as America/Chicago');
  }
}
