export * from './shaper';
export * from './transform.module';
export * from './vet-webhook';
export type { Webhook } from './task';
