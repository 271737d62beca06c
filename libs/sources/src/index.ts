export { OUTBOX_FIELDS, type OutboxSource } from './outbox-source';
export { loadOutboxes, loadSources, parseSources, type Sources, sourcesSchema } from './sources';
export type { RegistryAccess } from './source-servers';
export { type Selector, sourceName, type TopicSource } from './topic-source';
