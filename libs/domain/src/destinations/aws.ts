import { isIP } from 'node:net';
import { unescape } from 'node:querystring';
import type { FieldError } from '../refusals';
import type { DestinationDescription, EndpointSettings } from './description';

/** SQS counts the attributes in this, and Kinesis the partition key. */
export const MAX_AWS_MESSAGE_BYTES = 1024 * 1024;
export const MAX_SQS_ATTRIBUTES = 10;
export const MAX_S3_METADATA_BYTES = 2048;

/** The three headers of Standard Webhooks, the timestamped signature, and the mark of a test event. */
const OWN_ATTRIBUTES = 5;
/** The other half is for Surehook's own headers, which are longest while a secret is being rotated. */
const MAX_ADDED_METADATA_BYTES = MAX_S3_METADATA_BYTES / 2;
/** A key has up to 1,024 bytes, and ends in a slash, an id of up to 128 and `.json`. */
const MAX_S3_PATH_BYTES = 880;
/** The hosts that serve every bucket, such as `s3.eu-west-1.amazonaws.com`. */
const SHARED_S3_HOST = /^(s3(-fips)?(\.dualstack)?([.-][a-z]+(-[a-z]+)+-\d+)?\.amazonaws\.com(\.cn)?|localhost)$/;

export const isFifoQueue = (url: URL): boolean => url.pathname.endsWith('.fifo');

/** The names in a bucket's URL: the folders, after the bucket itself unless the host names that. */
export function s3PathOf({ pathname }: URL): string[] {
  return unescape(pathname).split('/').filter(Boolean);
}

/** Why SQS would not take this header as a message attribute, if it would not. */
export function attributeFlaw(name: string, value: string): string | undefined {
  if (/^(aws|amazon)\./i.test(name)) return 'SQS keeps the names that start with AWS. or Amazon. for itself';
  if (!/^[\w-]+(\.[\w-]+)*$/.test(name)) return 'SQS takes only letters, digits, _, - and single inner dots in a name';
  return value === '' ? 'SQS takes no empty value' : undefined;
}

export function metadataBytes(headers: Record<string, string>): number {
  return Buffer.byteLength(Object.entries(headers).flat().join(''));
}

function describe(flaw: (url: URL) => string | undefined): Omit<DestinationDescription, 'refuses'> {
  return {
    url: {
      protocols: ['https:', 'http:'],
      credentials: false,
      // To AWS a query is part of the order: `?acl` turns the PUT of an object into a change of its rights.
      flaw: (url) => (url.search || url.hash ? 'must have no query or fragment' : flaw(url)),
    },
    options: {},
    auth: { types: ['aws'], required: true },
  };
}

function queueFlaw({ pathname }: URL): string | undefined {
  return pathname.endsWith('/') ? "must be the queue's URL, which ends in its account and its name" : undefined;
}

function queueErrors({ url, ordering, headers }: EndpointSettings): FieldError[] {
  const errors: FieldError[] = [];
  if (ordering !== 'none' && !isFifoQueue(url)) {
    errors.push({ path: 'ordering', message: 'needs a FIFO queue, since a standard queue keeps no order' });
  }
  for (const [name, value] of Object.entries(headers)) {
    const flaw = attributeFlaw(name, value);
    if (flaw) errors.push({ path: 'headers', message: `cannot have ${name}: ${flaw}` });
  }
  const room = MAX_SQS_ATTRIBUTES - OWN_ATTRIBUTES;
  if (Object.keys(headers).length > room) {
    const counted = 'with those of legacy_signature and header_prefix';
    const message = `may be at most ${room}, ${counted}, since an SQS message has ${MAX_SQS_ATTRIBUTES} attributes`;
    errors.push({ path: 'headers', message });
  }
  return errors;
}

function bucketFlaw(url: URL): string | undefined {
  const path = s3PathOf(url);
  // With no bucket, the PUT of an object would ask for a new bucket of that name.
  const servesAll = SHARED_S3_HOST.test(url.hostname) || isIP(url.hostname.replace(/[[\]]/g, ''));
  if (path.length === 0 && servesAll) return 'must name a bucket, in its host or at the start of its path';
  if (path.some((name) => name === '.' || name === '..')) return 'cannot have . or .. as a folder';
  const tooLong = Buffer.byteLength(path.join('/')) > MAX_S3_PATH_BYTES;
  return tooLong ? `may have a path of at most ${MAX_S3_PATH_BYTES} bytes, to leave room for an event's id` : undefined;
}

function bucketErrors({ headers }: EndpointSettings): FieldError[] {
  if (metadataBytes(headers) <= MAX_ADDED_METADATA_BYTES) return [];
  const message = `may have at most ${MAX_ADDED_METADATA_BYTES} bytes in all, since S3 keeps little metadata`;
  return [{ path: 'headers', message }];
}

// A full batch alone fills a message or a record, and would have no one subject to be grouped by.
export const sqs: DestinationDescription = { ...describe(queueFlaw), refuses: ['batch'], errors: queueErrors };

export const kinesis: DestinationDescription = {
  ...describe(() => undefined),
  options: { stream: 'required' },
  refuses: ['batch', 'header_prefix', 'headers', 'legacy_signature'],
};

export const s3: DestinationDescription = { ...describe(bucketFlaw), refuses: [], errors: bucketErrors };
