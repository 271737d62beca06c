import type { DeliveryKey } from '#surehook/domain';

/** A delivery whose latest run has no outcome and no backlog row, and is due. It is either on its way or missing. */
export interface Suspect extends DeliveryKey {
  run: number;
  /** The last attempt of the run that the delivery log knows; 0 if it knows none. */
  attempt: number;
}

/** How many suspects are held in memory and judged together. */
export const SUSPECTS_AT_ONCE = 20_000;

/** SQL: whether this run is in the backlog. `alias` names a row with an endpoint and a sequence. */
export function isParked(alias: string, run: string): string {
  return `EXISTS (SELECT FROM surehook.backlog b WHERE b.endpoint = ${alias}.endpoint AND b.tried IN (false, true)
                  AND b.sequence = ${alias}.sequence AND b.run = ${run} OFFSET 0)`;
}

/** SQL: whether a later run has been started. */
export function isSuperseded(alias: string, run: string): string {
  return `EXISTS (SELECT FROM surehook.replay_items later WHERE later.endpoint = ${alias}.endpoint
                  AND later.sequence = ${alias}.sequence AND later.run > ${run} OFFSET 0)`;
}
