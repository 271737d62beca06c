import {
  type DeliveryKey,
  Gone,
  NotFound,
  type PayloadForm,
  type Shaping,
  type Transformation,
} from '#surehook/domain';
import type { Sql } from '#surehook/postgres';
import { transformationAt } from '../endpoints';
import { eventAt } from '../rules';

export interface BodySource {
  envelope: string;
  tenant_id: string;
  /** The endpoint's. */
  id: string;
  payload: PayloadForm;
  transformation: Transformation | null;
}

const SOURCE = `
  SELECT e.body AS envelope, p.tenant_id, p.id, coalesce($3, p.payload) AS payload,
         ${transformationAt('p.endpoint', 'CASE WHEN $3::text IS NULL THEN p.transformation_version ELSE $4 END')} AS transformation
  FROM surehook.endpoints p, LATERAL ${eventAt('p.stream', '$2')} e WHERE p.endpoint = $1`;

/** A delivery's event, and what `shaping` names. Without one, what its endpoint would use now. */
export async function readBodySource(sql: Sql, key: DeliveryKey, shaping?: Shaping | null): Promise<BodySource> {
  const [row] = await sql.query<BodySource>(SOURCE, [
    key.endpoint,
    key.sequence,
    shaping?.payload,
    shaping?.transformation,
  ]);
  if (!row) throw new NotFound('delivery');
  if (shaping?.transformation && !row.transformation) {
    throw new Gone('transformation_gone', `Version ${shaping.transformation} of the transformation is no longer kept`);
  }
  return row;
}
