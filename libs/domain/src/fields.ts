import { z } from 'zod';

/** Text with no control characters and no half of a surrogate pair, neither of which Postgres or a log takes well. */
export function printable(maxLength: number, text = z.string()): z.ZodString {
  const expected = `must be 1 to ${maxLength} printable characters`;
  return text
    .min(1, expected)
    .max(maxLength, expected)
    .refine((given) => !/[\p{Cc}\p{Cs}]/u.test(given), expected);
}

export const TenantId = printable(255);
/** For whatever can create a tenant. In a URL, `.` and `..` are steps along the path, even when they are escaped. */
export const NewTenantId = TenantId.refine(
  (id) => id !== '.' && id !== '..',
  'cannot be . or .., which no URL can hold',
);
/** The tenant whose events are the notices. */
export const OPERATOR_TENANT = '_surehook';
export const EventType = printable(255);
export const EventId = z.string().regex(/^[\w:-]{1,128}$/, 'must be 1 to 128 of A-Z a-z 0-9 _ : -');
export const Channel = printable(255);
export const Tag = printable(255);
export const MAX_CHANNELS = 10;
export const MAX_TAGS = 10;
export const Channels = z.array(Channel).max(MAX_CHANNELS, `may have at most ${MAX_CHANNELS} names`);
export const Tags = z.array(Tag).max(MAX_TAGS, `may have at most ${MAX_TAGS} tags`);

/** A time in an answer: a `Date` that JSON writes in UTC. */
export const Timestamp = z.date();
