import type { Target } from '../../attempt/targets';
import type { Message, Outcome } from '../destination';

/** A request to AWS, before it is signed. */
export interface AwsRequest {
  method: 'POST' | 'PUT';
  path: string;
  headers: Record<string, string>;
  body: Buffer;
}

/** What differs between SQS, Kinesis and S3. All of it is pure. */
export interface AwsService {
  /** Its destination's name, which is also its name in a signature. */
  name: 'sqs' | 'kinesis' | 's3';
  /** As the delivery log calls it. */
  title: string;
  /** The request that carries the message to `url`, or the outcome if none can. */
  request(message: Message, url: URL, target: Target): AwsRequest | Outcome;
  /** Whether a 2xx is the service's word that it has the message, rather than another server's page. */
  isReceipt(answer: Outcome): boolean;
}

/** No retry would fare better, so it is a dead letter at once. */
export const unsendable = (error: string): Outcome => ({ kind: 'rejected', retries: 'none', error });

/** A call in the JSON protocol that SQS and Kinesis share. */
export function jsonCall(path: string, version: '1.0' | '1.1', action: string, input: object): AwsRequest {
  const headers = { 'content-type': `application/x-amz-json-${version}`, 'x-amz-target': action };
  return { method: 'POST', path, headers, body: Buffer.from(JSON.stringify(input)) };
}

/** Whether the answer is a JSON object with some text under this name. */
export function hasField({ excerpt = '' }: Outcome, name: string): boolean {
  try {
    const value: unknown = JSON.parse(excerpt)[name];
    return typeof value === 'string' && value !== '';
  } catch {
    return false;
  }
}
