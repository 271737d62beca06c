import type { DeliveryKey } from '#surehook/domain';

/** A delivery whose latest run has no outcome and no backlog row, and is due. It is either on its way or missing. */
export interface Suspect extends DeliveryKey {
  run: number;
  /** The last attempt of the run that the delivery log knows; 0 if it knows none. */
  attempt: number;
}

/** How many suspects are held in memory and judged together. */
export const SUSPECTS_AT_ONCE = 20_000;
