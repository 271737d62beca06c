import fc from 'fast-check';
import { Moment } from './moment';

const read = (text) => Moment.parse(text).toISOString();
const faultOf = (text) => Moment.safeParse(text).error?.issues[0].message;

it.each([
  '2026-03-01T10:00:00Z',
  '2026-03-01 10:00:00Z',
  '2026-03-01t10:00:00z',
  '2026-03-01T10:00Z',
  '2026-03-01T10:00:00,000999999Z',
  '2026-03-01T10:00:00-00:00',
  '2026-03-01 10:00:00+00',
  '2026-03-01T15:30:00+0530',
  '2026-02-28 23:00:00 -11:00',
  '20260301T100000Z',
  '2026-03-01 10:00:00 UTC',
  '2026-03-01 11:00:00 +0100 CET',
  '2026-03-01 07:00:00 -0300 -03',
  '2026-03-01T11:00+01:00[Europe/Paris]',
  'Sun, 01 Mar 2026 10:00:00 GMT',
  '1 Mar 2026 11:00:00 +0100',
  'Sun Mar 01 2026 11:00:00 GMT+0100 (Central European Standard Time)',
  ' 2026-03-01T10:00:00Z\n',
])('reads %j', (text) => expect(read(text)).toBe('2026-03-01T10:00:00.000Z'));

it('reads a leap second as the end of its minute', () => {
  expect(read('2016-12-31T23:59:60Z')).toBe('2016-12-31T23:59:59.999Z');
});

it.each(['2026-03-01T10:00:00', '2026-03-01 10:00:00.123', '1 Mar 2026 10:00'])(
  'says that %j has no offset',
  (text) => {
    expect(faultOf(text)).toMatch(/^has no offset/);
  },
);

it.each([
  '2026-03-01',
  '2026-02-29T10:00:00Z',
  '2026-13-01T10:00:00Z',
  '2026-03-00T10:00:00Z',
  '2026-03-01T24:00:00Z',
  '2026-03-01T10:60:00Z',
  '2026-03-01T10:00:61Z',
  '2026-03-01T10:00:00+24:00',
  '2026-03-01 10:00:00 CST',
  '2026-03-01 10:00:00 UTC +02',
  '0044-03-15 10:00:00+00 BC',
  '03/01/2026 10:00:00Z',
  1772359200,
])('refuses %j', (text) => expect(faultOf(text)).toMatch(/^must be a time with its offset/));

it('reads RFC 3339 as JavaScript does', () => {
  const local = fc.date({ min: new Date('0001-01-01'), max: new Date('9999-01-01'), noInvalidDate: true });
  const offset = fc.stringMatching(/^[+-][01]\d:[0-5]\d$/);
  const property = fc.property(local, offset, (time, offset) => {
    const text = time.toISOString().replace('Z', offset);
    expect(read(text)).toBe(new Date(text).toISOString());
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
