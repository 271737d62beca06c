import { deadReasonOf, type EndpointStatus, type Fact } from '#surehook/domain';
import { type FoldedHealth, foldHealth, isHeldAgainst, isNews, NOT_FAILING, timeOf } from './health';

export const DISABLED_REASONS = ['manual', 'gone', 'failing'] as const;

export interface EndpointState extends FoldedHealth {
  endpoint: number;
  status: EndpointStatus;
  disabled_reason: (typeof DISABLED_REASONS)[number] | null;
  enabled_at: Date | null;
  enable_replay_id: string | null;
  /** A `Retry-After` from before this no longer holds. */
  hold_lifted_at: Date | null;
  told: 'failing' | 'disabled' | null;
  untold_dead: number;
  untold_dead_since: Date | null;
}

export interface Thresholds {
  alertAfterMs: number;
  disableAfterMs: number;
}

export type Change = 'endpoint.failing' | 'endpoint.disabled' | 'endpoint.recovered';

/** A failure older than this is judged by what follows it: while the consumer catches up, that may be a success. */
const STALE_MS = 60_000;

/** An endpoint that comes back starts afresh. Enabling lifts a `Retry-After`, even if the endpoint was enabled already. */
export function withStatus(before: EndpointState, status: EndpointStatus, now: Date): EndpointState {
  const state = status === 'enabled' ? { ...before, hold_lifted_at: now } : before;
  if (status === state.status) return state;
  const comesBack = status === 'enabled' || state.status === 'disabled';
  return {
    ...state,
    status,
    disabled_reason: status === 'disabled' ? 'manual' : null,
    ...(comesBack && { ...NOT_FAILING, enabled_at: now, enable_replay_id: null }),
  };
}

/** Takes the endpoint's facts that bear on health, and gives what its owner is to be told, if anything. */
export function afterFacts(
  before: EndpointState,
  facts: Fact[],
  thresholds: Thresholds,
  now: Date,
): { state: EndpointState; change?: Change } {
  const state = facts.reduce((folded, fact) => foldFact(folded, fact, now), before);
  if (state.status === 'disabled') return { state };

  const failures = facts.filter((fact) => isHeldAgainst(fact, state.enabled_at));
  if (failures.some((fact) => deadReasonOf(fact) === 'endpoint_disabled')) return disable(state, 'gone');
  if (!state.failing_since) {
    const recovered = state.told && timeOf(state.succeeded_at) > timeOf(state.enabled_at);
    return recovered ? { state: { ...state, told: null }, change: 'endpoint.recovered' } : { state };
  }

  // Measured between failures, not by the clock: one failure and then a quiet week is no week of failures.
  const latest = Math.max(...failures.map(({ at }) => at));
  const failingMs = latest < now.getTime() - STALE_MS ? 0 : latest - state.failing_since.getTime();
  if (failingMs >= thresholds.disableAfterMs) return disable(state, 'failing');
  if (failingMs < thresholds.alertAfterMs || state.told === 'failing') return { state };
  return { state: { ...state, told: 'failing' }, change: 'endpoint.failing' };
}

function foldFact(state: EndpointState, fact: Fact, now: Date): EndpointState {
  const folded = { ...state, ...foldHealth(state, fact, state.enabled_at) };
  const reason = deadReasonOf(fact);
  // The notice of a disabling already says that its events become dead letters.
  if (!reason || reason === 'endpoint_disabled' || !isNews(state, fact)) return folded;
  return { ...folded, untold_dead: state.untold_dead + 1, untold_dead_since: state.untold_dead_since ?? now };
}

function disable(state: EndpointState, reason: 'gone' | 'failing'): { state: EndpointState; change: Change } {
  return {
    state: { ...state, status: 'disabled', disabled_reason: reason, told: 'disabled' },
    change: 'endpoint.disabled',
  };
}
