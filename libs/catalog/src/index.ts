export * from './lease';
export * from './schema-checker';
export type { Finding, SchemaFault } from './timed-checks';
