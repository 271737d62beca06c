import type { components } from '#surehook/sdk';
import { z } from 'zod';

type Delivery = components['schemas']['Delivery'];

/** Svix's number for each is its place. */
const STATUSES = ['success', 'pending', 'fail', 'sending', 'canceled'] as const;
export type Status = (typeof STATUSES)[number];

/** A number, or in a query its text. */
export const Status = z
  .preprocess(String, z.enum(STATUSES.map((_, number) => String(number))))
  .transform((number) => STATUSES[Number(number)]!);

/** Svix no longer gives anything the status `pending`: what is not finished is `sending`. */
export const DELIVERY_STATUSES: Partial<Record<Status, Delivery['status']>> = {
  success: 'succeeded',
  fail: 'dead',
  sending: 'pending',
  canceled: 'cancelled',
};

export function presentStatus(statusText: Status): { status: number; statusText: Status } {
  return { status: STATUSES.indexOf(statusText), statusText };
}

export function progressOf({ status, next_attempt_at }: Delivery): object {
  return { ...presentStatus(STATUSES.find((one) => DELIVERY_STATUSES[one] === status)!), nextAttempt: next_attempt_at };
}

/** Among a message's endpoints, Svix shows one that awaits a retry as failed. */
export function lastOutcomeOf(delivery: Delivery): object {
  const awaitsRetry = delivery.status === 'pending' && delivery.last_error !== null;
  return { ...progressOf(delivery), ...(awaitsRetry && presentStatus('fail')) };
}
