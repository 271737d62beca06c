export * from './columns';
export * from './connections';
export * from './database';
export * from './event-slot';
export * from './irreversible';
export * from './migrate';
export * from './postgres.module';
export * from './slots';
