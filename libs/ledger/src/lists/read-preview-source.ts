import {
  type HeaderPrefix,
  type Interests,
  maySee,
  NotFound,
  type PayloadForm,
  type Transformation,
  type Viewer,
} from '#surehook/domain';
import type { Sql } from '#surehook/postgres';
import { transformationAt } from '../endpoints';
import { eventAt } from '../rules';
import { findEvents } from './find-events';

export interface PreviewedEndpoint extends Interests {
  id: string;
  tenant_id: string;
  url: string;
  payload: PayloadForm;
  header_prefix: HeaderPrefix | null;
  batched: boolean;
  transformation: Transformation | null;
}

export interface PreviewedEvent {
  id: string;
  body: string;
  channels?: string[] | null;
  test?: boolean;
}

export async function readPreviewedEndpoint(sql: Sql, viewer: Viewer, id: string): Promise<PreviewedEndpoint> {
  const [endpoint] = await sql.query<PreviewedEndpoint>(
    `SELECT id, tenant_id, url, event_types, api_versions, channels, filter, payload, header_prefix, batch IS NOT NULL AS batched,
            ${transformationAt('p.endpoint', 'p.transformation_version')} AS transformation
     FROM surehook.endpoints p WHERE id = $1 AND deleted_at IS NULL`,
    [id],
  );
  if (!endpoint || !maySee(viewer, endpoint.tenant_id)) throw new NotFound('endpoint');
  return endpoint;
}

export async function readPreviewedEvent(sql: Sql, tenantId: string, id: string): Promise<PreviewedEvent> {
  const [found] = await findEvents(sql, id, { tenantId });
  const statement = `SELECT e.id, e.body, e.channels, e.test FROM ${eventAt('$1', '$2')} e`;
  const [event] = found ? await sql.query<PreviewedEvent>(statement, [found.stream, found.sequence]) : [];
  if (!event) throw new NotFound('event');
  return event;
}
