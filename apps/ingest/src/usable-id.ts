import { EventId } from '#surehook/domain';
import { createHash } from 'node:crypto';

const MAX_ORIGINAL_LENGTH = 1024;

export function hashOf(names: unknown[], bytes: Buffer | string = ''): string {
  return createHash('sha256').update(JSON.stringify(names)).update(bytes).digest('hex').slice(0, 32);
}

/** The id itself where it can be signed and sent; otherwise a hash of it, with the original for searches. */
export function usableId(id: string, source?: string): { id: string; originalId?: string } {
  if (source === undefined && EventId.safeParse(id).success) return { id };
  return { id: `evt_${hashOf([source, id])}`, originalId: storable(id.slice(0, MAX_ORIGINAL_LENGTH)) };
}

/** Postgres stores no NUL in text. */
export function storable(text: string): string {
  return text.replaceAll('\0', '\uFFFD');
}
