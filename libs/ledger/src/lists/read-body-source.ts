import { type DeliveryKey, NotFound, type Shaping, shapingOf } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';
import { eventAt } from '../rules';

const SOURCE = `
  SELECT e.body AS envelope, p.payload FROM surehook.endpoints p, LATERAL ${eventAt('p.stream', '$2')} e
  WHERE p.endpoint = $1`;

/** A delivery's event, and how its endpoint would have it shaped now. */
export async function readBodySource(sql: Sql, key: DeliveryKey): Promise<{ envelope: string; shaping: Shaping }> {
  const [row] = await sql.query<Shaping & { envelope: string }>(SOURCE, [key.endpoint, key.sequence]);
  if (!row) throw new NotFound('delivery');
  return { envelope: row.envelope, shaping: shapingOf(row) };
}
