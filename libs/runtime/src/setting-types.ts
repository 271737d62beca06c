import { parseCidr } from '#surehook/domain';
import ms from 'ms';
import { z } from 'zod';

const DURATION = 'a duration such as 250ms, 15s, 5m, 8h or 30d';

/** `15s` as milliseconds. */
export const duration = z
  .string(`expected ${DURATION}`)
  .regex(/^\d{1,9}(\.\d{1,3})?(ms|s|m|h|d)$/, `expected ${DURATION}`)
  .transform((text) => Math.round(ms(text as ms.StringValue)));

export const positiveDuration = duration.refine((value) => value > 0, 'expected a duration above zero');

/** Node fires a timer of more than 24.8 days at once. */
export const timerDuration = positiveDuration.refine((value) => value <= ms('1d'), 'expected at most 1d');

export function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  const expected = `expected a whole number from ${min} to ${max}`;
  return z.string().regex(/^\d+$/, expected).transform(Number).pipe(z.number().min(min, expected).max(max, expected));
}

const PROCESSES = 'expected auto, or a whole number from 1 to 64';

export const processes = z
  .string()
  .refine((text) => text === 'auto' || wholeNumber(1, 64).safeParse(text).success, PROCESSES)
  .transform((text) => (text === 'auto' ? text : Number(text)));

export function commaSeparated<T>(item: z.ZodType<T, string>): z.ZodType<T[], string> {
  return z
    .string()
    .transform((text) => (text === '' ? [] : text.split(',').map((part) => part.trim())))
    .pipe(z.array(item));
}

export function urlOf(...protocols: string[]): z.ZodString {
  const expected = `expected a URL that starts with ${protocols.map((name) => `${name}://`).join(' or ')}`;
  return z.string().refine((text) => URL.canParse(text) && protocols.includes(text.split('://')[0] ?? ''), expected);
}

/** For a server whose login has fields of its own. Such a URL can be shown in a message. */
export const urlWithoutLogin = urlOf('http', 'https').refine(
  (text) => !/^\w+:\/\/[^/?#]*@/.test(text),
  'expected no login in the URL: give it as the username and password',
);

export const brokerAddress = z.string().regex(/^[^\s/]+:\d+$/, 'expected host:port');

export const cidr = z.string().transform((text, context) => {
  const range = parseCidr(text);
  if (!range) context.addIssue(`expected a CIDR such as 10.0.0.0/8, not ${JSON.stringify(text)}`);
  return range ?? z.NEVER;
});

export const encryptionKey = z
  .string()
  .regex(/^[A-Za-z0-9+/]{43}=?$/, 'expected 32 bytes in base64; make one with `openssl rand -base64 32`')
  .transform((text) => Buffer.from(text, 'base64'));

export const pem = z.string().includes('-----BEGIN ', 'expected PEM text; to give a path, add _FILE to the name');
