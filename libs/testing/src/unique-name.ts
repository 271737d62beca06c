import { randomBytes } from 'node:crypto';

/** Valid as a tenant, an event id, a database, a slot and a topic. */
export function uniqueName(prefix = 't'): string {
  return `${prefix}_${randomBytes(5).toString('hex')}`;
}
