import { type DeadReason, deadReasonOf, type DeliveryKey, dueAt, type Fact } from '#surehook/domain';
import type { DeliveryStatus } from './lists/delivery.schemas';

/** Where a delivery stands after a fact. Times are milliseconds since 1970. */
export interface DeliveryState extends DeliveryKey {
  stream: number;
  run: number;
  attempt: number;
  status: DeliveryStatus;
  reason?: DeadReason;
  next_attempt_at?: number;
  updated_at: number;
}

/** Within a run, each of these overrules the ones before it. */
const PRECEDENCE: DeliveryStatus[] = ['pending', 'dead', 'cancelled', 'succeeded'];

function outcomeOf(fact: Fact): Pick<DeliveryState, 'status' | 'reason' | 'next_attempt_at'> {
  const reason = deadReasonOf(fact);
  if (reason) return { status: 'dead', reason };
  if (fact.kind === 'attempt_failed') return { status: 'pending', next_attempt_at: dueAt(fact) };
  return { status: fact.kind === 'cancelled' ? 'cancelled' : 'succeeded' };
}

function stateAfter(fact: Fact): DeliveryState {
  const { endpoint, sequence, stream, run, attempt } = fact.job;
  return { endpoint, sequence, stream, run, attempt, updated_at: fact.at, ...outcomeOf(fact) };
}

const byDelivery = (a: DeliveryKey, b: DeliveryKey): number => a.endpoint - b.endpoint || a.sequence - b.sequence;

/** Of an attempt that was made twice, the first counts: its retry is the first to come due. */
function furthestFirst(a: DeliveryState, b: DeliveryState): number {
  return (
    b.run - a.run ||
    PRECEDENCE.indexOf(b.status) - PRECEDENCE.indexOf(a.status) ||
    b.attempt - a.attempt ||
    a.updated_at - b.updated_at
  );
}

const precedence = (row: string): string => `array_position('{${PRECEDENCE}}', ${row}.status)`;

/** SQL for `furthestFirst`, between a new state and a stored one. A property test holds the two equal. */
export const overrules = (next: string, stored: string): string => `
  (${next}.run, ${precedence(next)}, ${next}.attempt, ${stored}.updated_at)
    >= (${stored}.run, ${precedence(stored)}, ${stored}.attempt, ${next}.updated_at)`;

/**
 * Each delivery's state is the furthest that any of its facts takes it, so neither their order nor a repeat matters.
 * The states come in key order, in which writers can lock them without a deadlock.
 */
export function fold(facts: Fact[]): DeliveryState[] {
  return facts
    .map(stateAfter)
    .sort((a, b) => byDelivery(a, b) || furthestFirst(a, b))
    .filter((state, at, states) => at === 0 || byDelivery(states[at - 1]!, state) !== 0);
}
