import type { ServiceName } from '#surehook/domain';
import { PROBE_TIMEOUT_MS } from '#surehook/runtime';
import type { Registry } from 'prom-client';
import type { Part } from './plan';

/** The variable through which the supervisor gives a process its `Orders`, as JSON. */
export const ORDERS_VARIABLE = 'SUREHOOK_SUPERVISED';

export interface Orders extends Part {
  /** From 1; the `process` of its log lines. */
  number: number;
  /** Those of all the processes together. */
  allServices: ServiceName[];
}

export type Faults = Record<string, string>;
export type Metrics = Awaited<ReturnType<Registry['getMetricsAsJSON']>>;

/** A process may itself wait for a silent Postgres or Kafka, and must have the time to say so. */
export const PROCESS_TIMEOUT_MS = PROBE_TIMEOUT_MS + 1000;

export type ProcessCalls = {
  faults(): Promise<Faults>;
  metrics(): Promise<Metrics>;
};

export type SupervisorCalls = {
  migrated(): void;
  serving(): void;
  /** A restart would not cure it. */
  failed(message: string): void;
  faults(): Promise<Faults>;
  metrics(): Promise<string>;
};
