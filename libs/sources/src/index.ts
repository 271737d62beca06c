export { OUTBOX_FIELDS, type OutboxSource } from './outbox-source';
export { loadSources, parseSources, type Sources, sourcesSchema } from './sources';
export type { Selector, TopicSource } from './topic-source';
