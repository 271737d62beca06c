import { Ban, Check, Clock, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Delivery } from '../api/types';
import { Badge, type Look } from '../ui/badge';

const LOOKS: Record<Delivery['status'], Look> = {
  succeeded: { tone: 'good', icon: Check, label: 'Succeeded' },
  pending: { tone: 'warn', icon: Clock, label: 'Pending' },
  dead: { tone: 'bad', icon: X, label: 'Dead' },
  cancelled: { tone: 'neutral', icon: Ban, label: 'Cancelled' },
};

export const STATUS_LABELS = Object.fromEntries(Object.entries(LOOKS).map(([status, { label }]) => [status, label]));

export const WAITING_ON: Record<NonNullable<Delivery['waiting_on']>, string> = {
  retry: 'Waiting to retry',
  worker: 'Being sent',
  reader: 'Waiting for the endpoint’s reader to fetch it',
  paused: 'Waiting for the endpoint to be resumed',
  retry_after: 'Waiting as long as the endpoint’s Retry-After asked',
  breaker: 'Waiting for the endpoint to be reachable again',
  rate_limit: 'Waiting its turn under the endpoint’s rate limit',
  batch: 'Waiting for more events to fill its batch',
  concurrency: 'Waiting for earlier requests to the endpoint to finish',
  order: 'Waiting for an earlier delivery, to keep the order',
  operator: 'Waiting for a fault on the sending side to be mended',
};

export const DEAD_BECAUSE: Record<NonNullable<Delivery['reason']>, string> = {
  exhausted: 'Every attempt failed',
  client_error: 'Refused with a 4xx',
  expired: 'Waited too long',
  endpoint_disabled: 'Endpoint was disabled',
};

export function DeliveryStatus({ status }: { status: Delivery['status'] }): ReactNode {
  return <Badge {...LOOKS[status]} />;
}
