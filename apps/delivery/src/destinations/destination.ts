import { cutPayload, type EnvelopeHead, type Job, type Judgement } from '#surehook/domain';
import type { Target } from '../attempt/targets';

/** One attempt's webhook, signed and ready to go. */
export interface Message {
  /** Its `webhook-id`: the event's id, or the batch's. */
  id: string;
  /** For a batch, its first member's. */
  job: Job;
  /** The event as it is stored, for `headOf`. For a batch, its first member. */
  envelope: string;
  /** Names and values in turn. */
  headers: string[];
  body: Buffer;
  /** For the whole attempt, from DNS on. */
  timeoutMs: number;
  /** The URL's path and query, and the method if it is not POST. A transformation may have changed them. */
  path: string;
  method?: string;
}

export type UnreachableCause = 'dns' | 'connect' | 'tls' | 'timeout' | 'blocked';

/** What came of sending a message. A receiver's failure is a value, not an exception. */
export interface Outcome extends Judgement {
  /** In plain words, for the delivery log. Every outcome but `ok` has one. */
  error?: string;
  /** Why no answer came, if none did. */
  cause?: UnreachableCause | 'transformation' | 'token' | 'too_large';
  /** Only where the receiver speaks HTTP. */
  status?: number;
  /** The start of the answer, or a broker's receipt. */
  excerpt?: string;
  truncated?: true;
  /** With `slow_down`, in the form of a `Retry-After` header. */
  retryAfter?: string;
  /** The answer's header of that name, which is S3's receipt. */
  etag?: string;
}

/** One way to reach receivers. A worker has one of each, for all of its endpoints. */
export interface Destination {
  /** Settles within `message.timeoutMs`, and rejects only with an `OwnFailure`. */
  send(message: Message, target: Target): Promise<Outcome>;
}

/** The event's type, subject and so on, whatever has become of its body. */
export const headOf = ({ envelope }: Message): EnvelopeHead => JSON.parse(cutPayload(envelope, 'thin'));

export function headersOf({ headers }: Message): Record<string, string> {
  return Object.fromEntries(headers.flatMap((name, at) => (at % 2 === 0 ? [[name, headers[at + 1]!]] : [])));
}

/** No retry could make it fit, so it is a dead letter at once. `limit` completes the sentence. */
export function tooLarge(bytes: number, limit: string): Outcome {
  const error = `The body is too large: it has ${bytes} bytes, and ${limit}`;
  return { kind: 'rejected', retries: 'none', cause: 'too_large', error };
}
