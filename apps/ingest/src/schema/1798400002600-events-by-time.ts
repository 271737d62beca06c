import { ConcurrentIndex } from '#surehook/postgres';

/** For lists across tenants. It only grows at its end, and the events of one commit share an entry. */
export class EventsByTime1798400002600 extends ConcurrentIndex {
  readonly index = { name: 'events_by_time', table: 'surehook_ingest.events', on: '(accepted_at)' } as const;
}
