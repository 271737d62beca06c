export * from './column-text';
export * from './layout';
export * from './names';
export * from './outbox-database';
export * from './outbox-table';
export * from './read-definition';
export * from './read-row';
