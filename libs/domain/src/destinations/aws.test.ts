import { EndpointAuth } from './auth';
import { kinesis, s3, sqs } from './aws';
import { DestinationOptions } from './description';

const QUEUE = 'https://sqs.eu-west-1.amazonaws.com/123456789012/orders';
const BUCKET = 'https://events.s3.eu-west-1.amazonaws.com';

const errorsOf = (description, url, { ordering = 'none', headers = {} }) =>
  description.errors({ url: new URL(url), ordering, headers }).map(({ path, message }) => `${path} ${message}`);
const someHeaders = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`x-${at}`, 'a']));

it.each([
  [QUEUE, sqs],
  [`${QUEUE}.fifo`, sqs],
  ['https://kinesis.eu-west-1.amazonaws.com', kinesis],
  [BUCKET, s3],
  [`${BUCKET}/in box/100%/é`, s3],
  ['https://s3.eu-west-1.amazonaws.com/events', s3],
  ['https://s3-logs.s3.amazonaws.com', s3],
])('takes the URL %s', (url, description) => {
  expect(description.url.flaw(new URL(url))).toBeUndefined();
});

it.each([
  ['https://sqs.eu-west-1.amazonaws.com', /the queue's URL/, sqs],
  [`${QUEUE}?Action=PurgeQueue`, /no query/, sqs],
  ['https://kinesis.eu-west-1.amazonaws.com/?stream=a', /no query/, kinesis],
  [`${BUCKET}/a?acl`, /no query/, s3],
  [`${BUCKET}/a#b`, /fragment/, s3],
  [`${BUCKET}/a%2F..%2Fb`, /\.\. as a folder/, s3],
  [`${BUCKET}/${'é'.repeat(441)}`, /at most 880 bytes/, s3],
  ['https://s3.amazonaws.com', /name a bucket/, s3],
  ['https://s3.dualstack.us-gov-west-1.amazonaws.com//', /name a bucket/, s3],
  ['http://[::1]:8333/', /name a bucket/, s3],
])('refuses the URL %s', (url, flaw, description) => {
  expect(description.url.flaw(new URL(url))).toMatch(flaw);
});

it('takes an ordering only for a FIFO queue', () => {
  expect(errorsOf(sqs, `${QUEUE}.fifo`, { ordering: 'subject' })).toEqual([]);
  expect(errorsOf(sqs, QUEUE, { ordering: 'subject' })).toEqual([expect.stringMatching(/^ordering needs a FIFO/)]);
});

it('takes as many headers as leave room for the signatures', () => {
  expect(errorsOf(sqs, QUEUE, { headers: someHeaders(5) })).toEqual([]);
  expect(errorsOf(sqs, QUEUE, { headers: someHeaders(6) })).toEqual([expect.stringMatching(/^headers .* at most 5/)]);
  expect(errorsOf(s3, BUCKET, { headers: { a: 'b'.repeat(1023) } })).toEqual([]);
  expect(errorsOf(s3, BUCKET, { headers: { a: 'b'.repeat(1024) } })).toEqual([expect.stringMatching(/1024 bytes/)]);
});

it.each([
  ['aws.trace', 'a'],
  ['Amazon.id', 'a'],
  ['a..b', 'a'],
  ['.a', 'a'],
  ['a.', 'a'],
  ['a!b', 'a'],
  ['empty', ''],
])('refuses the header %s for SQS, by name', (name, value) => {
  const errors = errorsOf(sqs, QUEUE, { headers: { [name]: value } });
  expect(errors).toEqual([expect.stringContaining(`headers cannot have ${name}: SQS`)]);
});

it('takes a stream by its name or its ARN', () => {
  const takes = (stream) => DestinationOptions.safeParse({ stream }).success;
  expect(['a.b-c_1', 'arn:aws-cn:kinesis:cn-north-1:123456789012:stream/a'].map(takes)).toEqual([true, true]);
  expect(['', 'a b', 'a'.repeat(129), 'arn:aws:sqs:eu-west-1:123456789012:a'].some(takes)).toBe(false);
});

it('reads a key as it is saved in a file, and refuses one that no header can hold', () => {
  const auth = { type: 'aws', access_key_id: 'AKID', secret_access_key: 'a/b+c', region: 'eu-west-1' };
  expect(EndpointAuth.parse({ ...auth, secret_access_key: '\ufeffa/b+c\r\n' })).toEqual(auth);
  for (const wrong of [
    { session_token: 'a\nb' },
    { access_key_id: 'é' },
    { secret_access_key: ' ' },
    { region: 'a/b' },
  ]) {
    expect(EndpointAuth.safeParse({ ...auth, ...wrong }).error.issues[0].path).toEqual(Object.keys(wrong));
  }
});
