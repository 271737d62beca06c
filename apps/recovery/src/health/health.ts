import { type AttemptFailed, type Fact, attemptKey } from '#surehook/domain';

/** What an endpoint's facts say of it. */
export interface FoldedHealth {
  /** Failed attempts since the last success. */
  failure_streak: number;
  failing_since: Date | null;
  last_error: string | null;
  last_status_code: number | null;
  last_response_body: string | null;
  /** Stored only for an endpoint that has failed: a healthy one costs no write. */
  succeeded_at: Date | null;
  folded_at: Date | null;
  folded_keys: string[];
}

export const NOT_FAILING = {
  failure_streak: 0,
  failing_since: null,
  last_error: null,
  last_status_code: null,
  last_response_body: null,
};

export const HEALTHY: FoldedHealth = { ...NOT_FAILING, succeeded_at: null, folded_at: null, folded_keys: [] };

const EXCERPT_BYTES = 1000;

export const timeOf = (date: Date | null): number => date?.getTime() ?? -Infinity;

/** Test events prove nothing, nor does what an endpoint is never sent. */
export function bearsOnHealth(fact: Fact): boolean {
  if (fact.job.test || fact.kind === 'cancelled') return false;
  return fact.kind !== 'given_up' || fact.reason !== 'endpoint_disabled';
}

/** An attempt that began before the endpoint was last enabled is about a fault that its owner has mended since. */
export function isHeldAgainst(fact: Fact, enabledAt: Date | null): fact is AttemptFailed {
  return fact.kind === 'attempt_failed' && fact.report.started_at > timeOf(enabledAt);
}

/** An endpoint's facts come in time order, so one from before the latest is a repeat, or too late to matter. */
export function isNews({ succeeded_at, folded_at, folded_keys }: FoldedHealth, fact: Fact): boolean {
  if (fact.kind === 'attempt_succeeded') return fact.at > timeOf(succeeded_at);
  return fact.at === timeOf(folded_at) ? !folded_keys.includes(attemptKey(fact.job)) : fact.at > timeOf(folded_at);
}

/** Takes the facts that bear on health. */
export function foldHealth(health: FoldedHealth, fact: Fact, enabledAt: Date | null): FoldedHealth {
  if (!isNews(health, fact)) return health;
  const at = new Date(fact.at);
  if (fact.kind === 'attempt_succeeded') return { ...health, ...streakAfterSuccess(health, fact.at), succeeded_at: at };

  const sameMoment = fact.at === timeOf(health.folded_at) ? health.folded_keys : [];
  const seen = { ...health, folded_at: at, folded_keys: [...sameMoment, attemptKey(fact.job)] };
  if (!isHeldAgainst(fact, enabledAt) || fact.at <= timeOf(health.succeeded_at)) return seen;
  // Each member of a batch has a fact, and the request failed once.
  if ((fact.report.shaping?.batch?.position ?? 1) > 1) return seen;
  return {
    ...seen,
    failure_streak: health.failure_streak + 1,
    failing_since: health.failing_since ?? at,
    last_error: excerpt(fact.report.error),
    last_status_code: fact.report.status_code,
    last_response_body: excerpt(fact.report.response_body),
  };
}

function streakAfterSuccess({ failing_since, folded_at }: FoldedHealth, at: number): Partial<FoldedHealth> {
  if (!failing_since || at < timeOf(failing_since)) return {};
  // A late success cuts the streak short, and only the latest failure is known to have come after it.
  return at < timeOf(folded_at) ? { failure_streak: 1, failing_since: folded_at } : NOT_FAILING;
}

/** Cut as bytes, which cannot leave half of a surrogate pair for Postgres to refuse. */
function excerpt(text: string | null): string | null {
  return text && Buffer.from(text).toString('utf8', 0, EXCERPT_BYTES);
}
