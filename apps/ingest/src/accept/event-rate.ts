/** A tenant's limit, and how much of it is used. The used part drains at the limit's own pace. */
export interface Rate {
  perSecond: number;
  /** In events. */
  used: number;
}

/** What is still used after `elapsedMs`. A clock that stepped back forgives it all, sooner than refuse until it is back. */
export function drained({ perSecond, used }: Rate, elapsedMs: number): Rate {
  return { perSecond, used: elapsedMs < 0 ? 0 : Math.max(0, used - (perSecond * elapsedMs) / 1000) };
}

/**
 * How long until `count` more events fit; 0 if they do now. One second's events fit at once. A larger batch would never
 * fit, so it passes when nothing is used, and the tenant then waits for that much longer.
 */
export function msUntilRoom({ perSecond, used }: Rate, count: number): number {
  const excess = used - Math.max(0, perSecond - count);
  return excess > 0 ? Math.ceil((excess / perSecond) * 1000) : 0;
}
