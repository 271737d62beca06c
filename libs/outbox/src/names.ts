import { slotPrefix, type Sql } from '#surehook/postgres';
import { createHash } from 'node:crypto';

const MAX_PLAIN_LENGTH = 40;

/** A slot's name takes 63 of `a-z`, digits and `_`. The hash keeps `a-b` and `A_b` apart. */
function plain(name: string): string {
  const reduced = name.toLowerCase().replace(/\W/g, '_');
  if (reduced === name && name.length <= MAX_PLAIN_LENGTH) return name;
  return `${reduced.slice(0, MAX_PLAIN_LENGTH - 9)}_${createHash('sha256').update(name).digest('hex').slice(0, 8)}`;
}

export function publicationName(outbox: string): string {
  return `surehook_${plain(outbox)}`;
}

export async function slotName(sql: Sql, outbox: string): Promise<string> {
  return `${await slotPrefix(sql)}_${plain(outbox)}`;
}
