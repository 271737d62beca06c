import type { HoldReason } from '#surehook/domain';
import type { EndpointTerms } from '#surehook/ledger';
import type { OwnFailure } from '../attempt/own-failure';
import type { Target } from '../attempt/targets';
import type { Outcome } from '../destinations/destination';
import { Breaker, isUnavailable } from './breaker';
import { RateLimit } from './rate-limit';
import { RetryAfter } from './retry-after';

/** Jobs of a disabled or deleted endpoint end without a request, so its own limits do not apply. */
const ENDING_AT_ONCE = 64;

/** What Postgres said of the endpoint, to a load or to a sweep. */
export interface Reading extends Pick<EndpointTerms, 'revision' | 'status'> {
  askedAt: number;
  /** 0 if there is none. */
  retryAfterUntil: number;
}

/** Everything that decides how many attempts an endpoint may be given now. Times are the monotonic clock's. */
export class Throttle {
  /** Whether the last attempt timed out. */
  hanging = false;
  /** Why we could not send to it when we last tried. */
  ownFailure?: OwnFailure;
  readonly retryAfter = new RetryAfter();
  private ownFailureUntil = 0;
  private id?: string;
  private status: EndpointTerms['status'] = 'enabled';
  private revision?: string;
  private askedAt = 0;
  private maxConcurrency = 16;
  private readonly rate = new RateLimit();
  private breaker: Breaker;

  constructor(private readonly breakerFailures: number) {
    this.breaker = new Breaker(breakerFailures);
  }

  get breakerOpen(): boolean {
    return this.breaker.open;
  }

  get oneAtATime(): boolean {
    return this.maxConcurrency === 1;
  }

  /** Gives false for a reading that a later one has already contradicted. */
  learn({ revision, status, askedAt, retryAfterUntil }: Reading): boolean {
    const changed = revision !== this.revision || status !== this.status;
    if (askedAt < this.askedAt) return !changed;
    this.askedAt = askedAt;
    const lifted = this.retryAfter.learn(retryAfterUntil, askedAt);
    // Someone has acted on the endpoint, perhaps to mend it: find out at once.
    if (changed || lifted) this.breaker.close();
    if (changed) {
      this.status = status;
      this.revision = revision;
      this.rate.nextAt = this.ownFailureUntil = 0;
      this.ownFailure = undefined;
    }
    return true;
  }

  learnLimits({ id, max_concurrency, rate_limit }: Pick<Target, 'id' | 'max_concurrency' | 'rate_limit'>): void {
    // After a failover or a restore, the lane's number can be another endpoint's.
    if (id !== this.id) {
      this.id = id;
      this.breaker = new Breaker(this.breakerFailures);
      this.hanging = false;
    }
    this.maxConcurrency = max_concurrency;
    this.rate.perSecond = rate_limit;
  }

  /** Takes what came of a request that was made to this `revision` of the endpoint. */
  observe(outcome: Outcome, revision: string, now: number, isTest: boolean): void {
    if (revision !== this.revision) return;
    if (now >= this.ownFailureUntil) this.ownFailure = undefined;
    // No request was made, so it says nothing of the receiver.
    if (outcome.cause === 'transformation' || outcome.cause === 'too_large') return;
    if (!isUnavailable(outcome)) this.breaker.answered();
    else if (isTest) return;
    else this.breaker.unavailable(this.maxConcurrency, now);
    this.hanging = outcome.cause === 'timeout';
  }

  observeOwnFailure(failure: OwnFailure, revision: string, now: number): void {
    if (revision !== this.revision) return;
    this.ownFailure = failure;
    this.ownFailureUntil = now + failure.retryInMs;
  }

  /** Nothing else holds back a test event. */
  canSend(now: number): boolean {
    return now >= this.ownFailureUntil;
  }

  /** A reason to wait that is sure to last, so that new jobs may as well be parked at once. */
  heldBy(now: number): HoldReason | undefined {
    if (this.status !== 'enabled') return this.status === 'paused' ? 'paused' : undefined;
    if (now < this.retryAfter.until) return 'retry_after';
    if (!this.canSend(now)) return 'operator';
    return this.breaker.open ? 'breaker' : undefined;
  }

  waitingOn(now: number): HoldReason {
    const limit = this.rate.perSecond === null ? 'concurrency' : 'rate_limit';
    return this.heldBy(now) ?? (this.ownFailure ? 'operator' : limit);
  }

  concurrency(now: number): number {
    if (this.status !== 'enabled') return this.status === 'paused' ? 0 : ENDING_AT_ONCE;
    return now < this.retryAfter.until || !this.canSend(now) ? 0 : this.breaker.concurrency(this.maxConcurrency, now);
  }

  /** How many more jobs to load, beside those being loaded and those being sent. */
  allowance(now: number, loading: number, sending: number): number {
    const tokens = this.status === 'enabled' ? this.rate.available(now) : Infinity;
    return Math.min(this.concurrency(now) - sending, tokens) - loading;
  }

  /** The last word, once a job is loaded and the limits are fresh. */
  admit(now: number, sending: number): boolean {
    if (this.allowance(now, 0, sending) <= 0) return false;
    this.rate.take(now);
    return true;
  }

  /** Until when time alone keeps the endpoint shut. */
  opensAt(): number {
    return Math.max(this.retryAfter.until, this.ownFailureUntil, this.breaker.probeAt, this.rate.nextAt);
  }
}
