import type { AwsAuth, Judgement } from '#surehook/domain';
import { type Outcome, tooLarge } from '../destination';
import { readError } from './read-error';
import type { AwsService } from './service';

/** SQS and Kinesis throttle with a 400 or a 403, which would otherwise end a delivery after a few attempts. */
const THROTTLED = /Throttl|ThroughputExceeded|LimitExceeded|TooManyRequests|^SlowDown$/;
/** These too come as a 4xx, and pass with time. */
const PASSING = /^(RequestTimeout|RequestTimeoutException|OperationAborted|ConditionalRequestConflict)$/;
/** A queue's owner can lower its limit, and SQS then says so only in words. */
const TOO_LARGE = /^EntityTooLarge|must be shorter than \d+ bytes/;
const NEVER_TAKEN = /^(InvalidMessageContents|MetadataTooLarge|KeyTooLongError)$/;

const HIDDEN = '[hidden]';
/** Long enough not to be a piece of a credential by chance. */
const OPAQUE_WORD = /[\w+/=]{16,}/g;

/** What an answer means when AWS gives it, from what it would mean for a webhook. `bytes` is the size of the body. */
export function judgeAnswer(answer: Outcome, service: AwsService, auth: AwsAuth, bytes: number): Outcome {
  const { status, retryAfter } = answer;
  if (status === undefined || (answer.kind === 'ok' && service.isReceipt(answer))) return answer;

  const error = readError(answer.excerpt ?? '');
  const said = error ? [error.code, error.message].filter(Boolean).join(': ') : '';
  const words = hideCredentials(said, auth);
  if (status === 413 || TOO_LARGE.test(said)) {
    return { ...tooLarge(bytes, `${service.title} answered ${words || status}`), status };
  }
  const judgement = judge(answer, error?.code ?? '');
  // The rest of AWS's answer is left out, since it can quote the request's headers, even in hexadecimal.
  if (words) return { ...judgement, status, retryAfter, error: `${service.title} answered ${status} ${words}` };
  const foreign = answer.error ?? `Answered ${status}, but not as ${service.title} does: check the URL`;
  const excerpt = hideCredentials(answer.excerpt ?? '', auth);
  const { truncated } = answer;
  return { ...judgement, status, retryAfter, error: hideCredentials(foreign, auth), excerpt, truncated };
}

function judge({ kind, retries }: Judgement, code: string): Judgement {
  if (THROTTLED.test(code)) return { kind: 'slow_down' };
  if (NEVER_TAKEN.test(code)) return { kind: 'rejected', retries: 'none' };
  if (kind === 'ok' || PASSING.test(code)) return { kind: 'rejected' };
  // AWS never asks for an endpoint to be disabled, so a 410 is a 4xx like any other.
  return kind === 'gone' ? { kind: 'rejected', retries: 'few' } : { kind, retries };
}

/** Pieces are hidden too: an answer may be cut short in the middle of a token, or escape some of its characters. */
function hideCredentials(text: string, auth: AwsAuth): string {
  const credentials = [auth.session_token, auth.secret_access_key, auth.access_key_id].filter((one) => one != null);
  const isPiece = (word: string): boolean => credentials.some((one) => one.includes(word.slice(-16)));
  return credentials
    .reduce((rest, one) => rest.replaceAll(one, HIDDEN), text)
    .replace(OPAQUE_WORD, (word) => (isPiece(word) ? HIDDEN : word));
}
