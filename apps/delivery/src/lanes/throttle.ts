import type { HoldReason } from '#surehook/domain';
import type { EndpointTerms } from '#surehook/ledger';
import type { Target } from '../attempt/targets';
import type { Outcome } from '../destinations/http/outcome';
import { Breaker, isUnavailable } from './breaker';
import { RateLimit } from './rate-limit';

/** Jobs of a disabled or deleted endpoint end without a request, so its own limits do not apply. */
const ENDING_AT_ONCE = 64;

/** Everything that decides how many attempts an endpoint may be given now. Time comes in as an argument. */
export class Throttle {
  /** Whether the last attempt timed out. */
  hanging = false;
  private status: EndpointTerms['status'] = 'enabled';
  private revision = '';
  private maxConcurrency = 16;
  private retryAfterUntil = 0;
  private readonly rate = new RateLimit();
  private readonly breaker: Breaker;

  constructor(breakerFailures: number) {
    this.breaker = new Breaker(breakerFailures);
  }

  get breakerOpen(): boolean {
    return this.breaker.open;
  }

  learn(
    { status, revision, retry_after_until }: EndpointTerms,
    limits?: Pick<Target, 'max_concurrency' | 'rate_limit'>,
  ): void {
    // Someone has acted on the endpoint, perhaps to mend it: find out at once.
    if (revision !== this.revision || status !== this.status) {
      this.breaker.close();
      this.rate.nextAt = 0;
    }
    this.status = status;
    this.revision = revision;
    this.holdUntil(retry_after_until?.getTime() ?? 0);
    if (!limits) return;
    this.maxConcurrency = limits.max_concurrency;
    this.rate.perSecond = limits.rate_limit;
  }

  holdUntil(time: number): void {
    this.retryAfterUntil = Math.max(this.retryAfterUntil, time);
  }

  observe(outcome: Outcome, now: number, isTest: boolean): void {
    if (!isUnavailable(outcome)) this.breaker.answered();
    else if (isTest) return;
    else this.breaker.unavailable(this.maxConcurrency, now);
    this.hanging = outcome.kind === 'unreachable' && outcome.cause === 'timeout';
  }

  /** A reason to wait that is sure to last, so that new jobs may as well be parked at once. */
  heldBy(now: number): HoldReason | undefined {
    if (this.status !== 'enabled') return this.status === 'paused' ? 'paused' : undefined;
    if (now < this.retryAfterUntil) return 'retry_after';
    return this.breaker.open ? 'breaker' : undefined;
  }

  waitingOn(now: number): HoldReason {
    return this.heldBy(now) ?? (this.rate.perSecond === null ? 'concurrency' : 'rate_limit');
  }

  concurrency(now: number): number {
    if (this.status !== 'enabled') return this.status === 'paused' ? 0 : ENDING_AT_ONCE;
    return now < this.retryAfterUntil ? 0 : this.breaker.concurrency(this.maxConcurrency, now);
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
    return Math.max(this.retryAfterUntil, this.breaker.probeAt, this.rate.nextAt);
  }
}
