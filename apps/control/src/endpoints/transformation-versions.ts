import type { EntityManager } from 'typeorm';
import type { EndpointRow } from './endpoint.entity';

const KEPT_VERSIONS = 1000;

/** Starts a version if the code has changed, or the URL that the code sees. Call it once the row is stored. */
export async function keepTransformation(
  manager: EntityManager,
  { endpoint, transformation: source, url }: EndpointRow,
  before?: Pick<EndpointRow, 'transformation' | 'url'>,
): Promise<void> {
  if (!source && !before?.transformation) return;
  if (source === before?.transformation && url === before.url) return;
  await manager.query(
    `WITH added AS (
       INSERT INTO surehook_control.transformations (endpoint, version, source, url)
       SELECT $1, coalesce((SELECT max(version) FROM surehook_control.transformations WHERE endpoint = $1), 0) + 1, $2, $3
       WHERE $2::text IS NOT NULL RETURNING version
     ), forgotten AS (
       DELETE FROM surehook_control.transformations
       WHERE endpoint = $1 AND version <= (SELECT version FROM added) - ${KEPT_VERSIONS}
     )
     UPDATE surehook_control.endpoints SET transformation_version = (SELECT version FROM added) WHERE endpoint = $1`,
    [endpoint, source, url],
  );
}
