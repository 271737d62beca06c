import { ConcurrentIndex } from '#surehook/postgres';

/** An event with no tag has no entry. Each search reads the whole list of pending entries, so that is kept short. */
export class EventsByTag1798400001110 extends ConcurrentIndex {
  readonly index = {
    name: 'events_by_tag',
    table: 'surehook_ingest.events',
    on: 'USING gin (tags) WITH (gin_pending_list_limit = 512) WHERE tags IS NOT NULL',
  } as const;
}
