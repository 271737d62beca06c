import { type AttemptReport, type DeliveryKey, type Job, PAYLOAD_FORMS } from '#surehook/domain';
import type { DeliveryState } from '#surehook/ledger';

// Most deliveries succeed at once. Their rows hold that attempt, which spares each a second row and its index entry.

/** `shaping` is its JSON. Release 0.1.0 reports none. */
export type Attempt = Job & Omit<AttemptReport, 'shaping'> & { shaping?: string };

const TRACEPARENT = /^00-[\da-f]{32}-[\da-f]{16}-[\da-f]{2}$/;
const PLAIN_SHAPINGS = PAYLOAD_FORMS.map((payload) => JSON.stringify({ payload }));
const BARE_ANSWER = /^(ok)?$/i;

const keyOf = ({ endpoint, sequence }: DeliveryKey): string => `${endpoint} ${sequence}`;

/**
 * Nothing in it can quote its event. During an upgrade, an erasure may fall to an earlier release, which would not find
 * this attempt.
 */
function fitsItsDelivery({ run, attempt, error, test, traceparent, response_body, shaping }: Attempt): boolean {
  const isFirstSuccess = run === 1 && attempt === 1 && error === null && !test;
  const isBare = PLAIN_SHAPINGS.includes(shaping!) && BARE_ANSWER.test(response_body ?? '');
  return isFirstSuccess && isBare && TRACEPARENT.test(traceparent);
}

/** Adds to each state the attempt that its row can hold, if there is one. The `others` need rows of their own. */
export function withFirstAttempts(
  states: DeliveryState[],
  attempts: Attempt[],
): { rows: (DeliveryState & Partial<Attempt>)[]; others: Attempt[] } {
  const firsts = new Map<string, Attempt>();
  const others: Attempt[] = [];
  for (const attempt of attempts) {
    if (fitsItsDelivery(attempt) && !firsts.has(keyOf(attempt))) firsts.set(keyOf(attempt), attempt);
    else others.push(attempt);
  }
  return { rows: states.map((state) => Object.assign({}, firsts.get(keyOf(state)), state)), others };
}
