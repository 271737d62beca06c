import { randomInt } from 'node:crypto';

/** Leaves room above it, since earlier releases add one for each change. */
const MAX_VERSION = 2 ** 30;

/**
 * Tells ingest that its copy of a tenant's routes is out of date. It is drawn, not counted: after a failover, a count
 * could reach the number of a change that was lost, and ingest would go on with that change's routes.
 */
export function newRoutingVersion(): number {
  return randomInt(1, MAX_VERSION);
}
