export * from './plan';
export * from './process-count';
export * from './supervise';
export * from './supervisor-link';
