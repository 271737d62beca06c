export * from './application';
export * from './endpoint';
export * from './event-type';
export * from './message';
export * from './rate';
