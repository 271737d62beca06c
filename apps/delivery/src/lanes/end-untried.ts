import type { Fact, Job } from '#surehook/domain';
import type { EndpointTerms } from '#surehook/ledger';

/** The fact that ends a job with no request, if there is cause for one. */
export function endUntried(job: Job, status: EndpointTerms['status'], maxAgeMs: number, at: number): Fact | undefined {
  if (status === 'deleted') return { kind: 'cancelled', job, at };
  if (status === 'disabled' && !job.test) return { kind: 'given_up', job, at, reason: 'endpoint_disabled' };
  if (at >= job.run_started_at + maxAgeMs) return { kind: 'given_up', job, at, reason: 'expired' };
  return undefined;
}
