import type { Sql } from '#surehook/postgres';

export interface Expiry {
  endpoint: number;
  /** Which of the endpoint's `tls` it is. */
  part: 'cert' | 'ca';
  subject: string;
  expires_at: Date;
}

/** Some of the certificates that expire within this time, and of which the owner has not been told. */
export function untoldExpiries(sql: Sql, withinMs: number): Promise<Expiry[]> {
  return sql.query<Expiry>(
    `SELECT c.endpoint, c.part, c.subject, c.expires_at FROM surehook.certificates c
     WHERE c.expires_at < now() + $1 * interval '1 ms' AND NOT EXISTS (
       SELECT FROM surehook.told_expiries told
       WHERE (told.endpoint, told.part, told.expires_at) = (c.endpoint, c.part, c.expires_at))
     LIMIT 100`,
    [withinMs],
  );
}
