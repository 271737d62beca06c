import type { ReactNode } from 'react';
import { RANGES, type Range } from '../api/queries';
import { Options } from '../ui/field';
import { useFilter } from '../ui/filters';

const DAY = /^\d{4}-\d\d-\d\d$/;
const PERIODS = { '': 'Any time', ...Object.fromEntries(Object.keys(RANGES).map((range) => [range, `Last ${range}`])) };

/** A period is a stretch that ends now, such as `24 hours`, or a day in the reader's time zone, such as `2026-07-04`. */
export function boundsOf(period = ''): { since?: string; until?: string } {
  if (Object.hasOwn(RANGES, period)) return { since: new Date(Date.now() - RANGES[period as Range].ms).toISOString() };
  const start = new Date(`${period}T00:00`);
  if (!DAY.test(period) || Number.isNaN(start.getTime())) return {};
  // Not 24 hours later: the clocks may change on that day.
  const end = new Date(start);
  end.setHours(24, 0);
  return { since: start.toISOString(), until: end.toISOString() };
}

export function PeriodFilter(): ReactNode {
  const [period = '', set] = useFilter('period');
  const day = DAY.test(period) ? period : '';
  return (
    <>
      <select aria-label="Period" value={period} onChange={(event) => set(event.target.value)}>
        <Options of={day ? { ...PERIODS, [day]: 'On one day' } : PERIODS} />
      </select>
      <input type="date" aria-label="Day" max="9998-12-31" value={day} onChange={(event) => set(event.target.value)} />
    </>
  );
}
