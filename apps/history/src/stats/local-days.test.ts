import fc from 'fast-check';
import { DAY_MS, LocalDays } from './local-days';

it.each(['UTC', 'America/Los_Angeles', 'America/Santiago', 'America/Havana', 'Asia/Kathmandu', 'Pacific/Kiritimati'])(
  'starts each day at the first moment that has its date in %s',
  (timeZone) => {
    const days = new LocalDays(timeZone);
    const { format } = new Intl.DateTimeFormat('sv', { timeZone });
    const dateOf = (day) => new Date(day * DAY_MS).toISOString().slice(0, 10);
    const holds = (day) => {
      const start = days.startOf(day);
      expect([format(start - 1), format(start), days.dayOf(start)]).toEqual([dateOf(day - 1), dateOf(day), day]);
    };
    const wholeYear = Array.from({ length: 366 }, (_, day) => [20_000 + day]);
    fc.assert(fc.property(fc.integer({ min: 18_000, max: 25_000 }), holds), {
      seed: 1,
      examples: wholeYear,
      numRuns: 400,
    });
  },
);
