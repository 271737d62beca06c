import { MAX_S3_METADATA_BYTES, metadataBytes, s3PathOf } from '#surehook/domain';
import { hash } from 'node:crypto';
import { headersOf } from '../destination';
import { type AwsService, unsendable } from './service';

/** As a signature spells a path. Sent in any other spelling, a `+` would be a space to S3 and a plus to others. */
const escape = (name: string): string =>
  encodeURIComponent(name).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

export const s3: AwsService = {
  name: 's3',
  title: 'S3',

  request(message, url) {
    const { 'content-type': contentType, ...metadata } = headersOf(message);
    const bytes = metadataBytes(metadata);
    if (bytes > MAX_S3_METADATA_BYTES) {
      return unsendable(`The headers have ${bytes} bytes, and S3 takes at most ${MAX_S3_METADATA_BYTES} as metadata`);
    }
    const { id, body } = message;
    const headers = {
      ...Object.fromEntries(Object.entries(metadata).map(([name, value]) => [`x-amz-meta-${name}`, value])),
      'content-type': contentType!,
      // A bucket with Object Lock takes no object without it.
      'content-md5': hash('md5', body, 'base64'),
      // Without it, the signer would leave the body unsigned.
      'x-amz-content-sha256': hash('sha256', body),
    };
    // Ingest gives every event an id that is safe in a key, so the id alone decides it, for each retry and replay.
    const path = [...s3PathOf(url), `${id}.json`].map((name) => `/${escape(name)}`).join('');
    return { method: 'PUT', path, headers, body };
  },

  // The tag is not compared with the body's MD5, which it is not in a bucket that KMS encrypts.
  isReceipt: ({ etag, excerpt }) => Boolean(etag) && !excerpt?.trim(),
};
