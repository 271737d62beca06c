export * from './columns';
export * from './connections';
export * from './database';
export * from './event-slot';
export * from './migrate';
export * from './outage';
export * from './postgres.module';
export * from './slots';
