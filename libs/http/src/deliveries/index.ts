export * from './delivery-log';
export * from './delivery.schemas';
export * from './feeds';
export * from './find-deliveries';
export * from './find-endpoint';
export * from './find-events';
export * from './in-index-order';
