import { randomBytes } from 'node:crypto';

/** It has no dot, which marks a portal token. */
export function randomKey(kind: string): string {
  return `surehook_${kind}_${randomBytes(24).toString('hex')}`;
}
