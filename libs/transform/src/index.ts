export * from './transformer';
export type { Result, Task, Webhook } from './task';
