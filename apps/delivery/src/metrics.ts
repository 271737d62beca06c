import { type AttemptFailed, type AttemptSucceeded, DEAD_REASONS } from '#surehook/domain';
import { Counter, Gauge, Histogram } from 'prom-client';
import type { Outcome } from './destinations/destination';

const OUTCOMES = ['success', '3xx', '4xx', '5xx', 'dns', 'connect', 'tls', 'timeout', 'blocked', 'transformation'];
/** Of an OAuth2 token that was not issued, and of destinations that give no HTTP status. */
const OTHER_OUTCOMES = ['token', 'too_large', 'rejected', 'unavailable', 'slow_down'];
const SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 30];

const attempts = new Counter({
  name: 'surehook_attempts_total',
  help: 'Attempts, by outcome',
  labelNames: ['outcome'],
});
const attemptDuration = new Histogram({
  name: 'surehook_attempt_duration_seconds',
  help: 'From DNS to the end of the answer',
  buckets: SECONDS,
});
const deliveryLatency = new Histogram({
  name: 'surehook_delivery_latency_seconds',
  help: "From an event's acceptance to its successful delivery, retries included",
  buckets: [...SECONDS, 60, 300, 3600, 86_400],
});

export const deadDeliveries = new Counter({
  name: 'surehook_deliveries_dead_total',
  help: 'Runs that were given up, by reason',
  labelNames: ['reason'],
});
export const backlogSize = new Gauge({
  name: 'surehook_backlog_deliveries',
  help: "Parked, in this worker's partitions",
});
export const backlogAge = new Gauge({
  name: 'surehook_backlog_age_seconds',
  help: 'Of the oldest parked run',
  aggregator: 'max',
});
export const openBreakers = new Gauge({ name: 'surehook_open_breakers', help: 'Endpoints behind an open breaker' });
export const socketsInUse = new Gauge({ name: 'surehook_sockets_in_use', help: 'Of SUREHOOK_MAX_SOCKETS' });
export const endpointsWaiting = new Gauge({
  name: 'surehook_endpoints_waiting',
  help: 'Endpoints that could take a request, for which the worker has no socket, memory or load to spare',
  labelNames: ['resource'],
});

// A series that starts at zero lets `rate` see its first increment.
for (const outcome of [...OUTCOMES, ...OTHER_OUTCOMES]) attempts.inc({ outcome }, 0);
for (const reason of DEAD_REASONS) deadDeliveries.inc({ reason }, 0);

const failureLabel = ({ cause, status = 0, kind }: Outcome): string =>
  cause ?? (status >= 300 ? `${Math.min(Math.floor(status / 100), 5)}xx` : kind);

export function countAttempt({ kind, job, at, report }: AttemptSucceeded | AttemptFailed, outcome: Outcome): void {
  attempts.inc({ outcome: kind === 'attempt_succeeded' ? 'success' : failureLabel(outcome) });
  attemptDuration.observe(report.duration_ms / 1000);
  if (kind === 'attempt_succeeded' && job.run === 1) deliveryLatency.observe((at - job.run_started_at) / 1000);
}
