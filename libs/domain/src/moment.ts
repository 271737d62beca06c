import { z } from 'zod';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MAX_LENGTH = 128;

const WEEKDAY = '(?:(?:mon|tue|wed|thu|fri|sat|sun),? )?';
const MONTH_NAME = `(?<month>${MONTHS.join('|')})`;
const DATES = [
  /* ISO 8601 and SQL */ String.raw`(?<year>\d{4})-?(?<month>\d\d)-?(?<day>\d\d)[t ]`,
  /* Mail and HTTP */ String.raw`${WEEKDAY}(?<day>\d\d?) ${MONTH_NAME} (?<year>\d{4}) `,
  /* JavaScript's toString */ String.raw`${WEEKDAY}${MONTH_NAME} (?<day>\d\d?) (?<year>\d{4}) `,
];
const TIME = String.raw`(?<hour>\d\d):?(?<minute>\d\d)(?::?(?<second>\d\d)(?:[.,](?<fraction>\d+))?)?`;
const OFFSET = String.raw`(?:utc|gmt)?(?<sign>[+-])(?<hours>[01]\d|2[0-3])(?::?(?<minutes>[0-5]\d))?`;
/** Java, Go and JavaScript add the zone's name, which says nothing that the offset has not. */
const ZONE_NAME = String.raw`(?:\[[\w/+:-]+\]| [a-z]{3,5}| [+-]\d{2,4}| \([^()]+\))`;
const ZONE = String.raw`(?<offset> ?(?:z(?:\[[\w/]+\])?|utc|gmt|${OFFSET}${ZONE_NAME}?))`;
const SPELLINGS = DATES.map((date) => new RegExp(`^${date}${TIME}${ZONE}?$`, 'i'));

const NO_TIME = 'must be a time with its offset from UTC, such as 2026-07-04T09:14:22Z';
const NO_OFFSET = 'has no offset from UTC: end it with Z, or with one such as +02:00';

/** The time, or what is wrong with the text. Not `Date.parse`, which takes February 30, and guesses the zone. */
function readMoment(text: string): Date | string {
  const trimmed = text.length > MAX_LENGTH ? '' : text.trim();
  const parts = SPELLINGS.reduce<RegExpExecArray | null>((found, form) => found ?? form.exec(trimmed), null)?.groups;
  if (!parts) return NO_TIME;
  const part = (name: string): number => Number(parts[name] ?? 0);
  const month = /\d/.test(parts.month!) ? part('month') - 1 : MONTHS.indexOf(parts.month!.toLowerCase());
  const time = new Date(0);
  time.setUTCFullYear(part('year'), month, part('day'));
  if (time.getUTCMonth() !== month || part('hour') > 23 || part('minute') > 59 || part('second') > 60) return NO_TIME;
  if (!parts.offset) return NO_OFFSET;
  const offsetMinutes = (parts.sign === '-' ? -1 : 1) * (part('hours') * 60 + part('minutes'));
  const fractionMs = Number((parts.fraction ?? '').padEnd(3, '0').slice(0, 3));
  // A leap second has no time of its own in JavaScript, so it counts as the last moment of its minute.
  const withinMinuteMs = Math.min(part('second') * 1000 + fractionMs, 59_999);
  time.setUTCHours(part('hour'), part('minute') - offsetMinutes, 0, withinMinuteMs);
  return time;
}

/** A time in a request, in any usual spelling that has an offset. */
export const Moment = z
  .string(NO_TIME)
  .meta({ format: 'date-time' })
  .transform((text, context) => {
    const read = readMoment(text);
    if (read instanceof Date) return read;
    context.addIssue({ code: 'custom', message: read });
    return z.NEVER;
  });
