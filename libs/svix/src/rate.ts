/** Svix's older SDKs say `rateLimit`, and its newer ones `throttleRate`. */
export interface Throttled {
  rateLimit?: number | null;
  throttleRate?: number | null;
}

/** Undefined if neither is given, which in a PATCH is not the same as null. */
export function rateOf({ throttleRate, rateLimit }: Throttled): number | null | undefined {
  return throttleRate ?? rateLimit ?? (throttleRate === null ? null : rateLimit);
}
