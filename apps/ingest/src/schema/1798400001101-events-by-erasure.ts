import { ConcurrentIndex } from '#surehook/postgres';

export class EventsByErasure1798400001101 extends ConcurrentIndex {
  readonly index = {
    name: 'events_by_erasure',
    table: 'surehook_ingest.events',
    on: '(erasure, sequence) WHERE erasure IS NOT NULL',
  } as const;
}
