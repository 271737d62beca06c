import { ConcurrentIndex } from '#surehook/postgres';

/** Only a dead letter has an entry. */
export class DeliveriesByReason1798400002610 extends ConcurrentIndex {
  readonly index = {
    name: 'deliveries_by_reason',
    table: 'surehook_history.deliveries',
    on: '(reason, endpoint, sequence) WHERE reason IS NOT NULL',
  } as const;
}
