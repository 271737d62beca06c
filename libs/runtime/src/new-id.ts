import { randomInt } from 'node:crypto';
import { monotonicFactory } from 'ulid';

// `randomInt` draws from a cache, where the library's default asks the kernel for each character.
export const newUlid: () => string = monotonicFactory(() => randomInt(32) / 32);

/** `evt_01JC8Z...`: unique everywhere, and in time order, which keeps index writes together. */
export function newId(prefix: string, ulid = newUlid()): string {
  return `${prefix}_${ulid}`;
}
