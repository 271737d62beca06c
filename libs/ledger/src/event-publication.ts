import { EVENT_PUBLICATION, type Sql } from '#surehook/postgres';

export interface PublishedTable {
  schema: string;
  name: string;
  /** Those that the relay cannot do without. */
  columns: string[];
}

/** The tables whose inserts the relay reads from Surehook's own database. */
export const PUBLISHED = {
  events: {
    schema: 'surehook_ingest',
    name: 'events',
    columns: ['stream', 'sequence', 'accepted_at', 'endpoints', 'test', 'traceparent'],
  },
  replayItems: {
    schema: 'surehook_recovery',
    name: 'replay_items',
    columns: ['stream', 'sequence', 'created_at', 'endpoint', 'run', 'cancel', 'test', 'traceparent'],
  },
  notices: {
    schema: 'surehook_recovery',
    name: 'outbox',
    columns: ['id', 'event_id', 'event_type', 'payload', 'created_at', 'tenant_id'],
  },
} satisfies Record<string, PublishedTable>;

/** The `period` of an event that retention has carried out of its own. */
export const CARRIED = 1;

/** Postgres tells of a row that moves to another partition as of a new one. Rows from before periods lack the column. */
export const isCarried = (event: Record<string, unknown>): boolean => event.period === String(CARRIED);

export interface EventPublication {
  /** Changes whenever the publication is altered or made anew, even if it ends up as it was. */
  version?: string;
  /** Why it does not carry all that the relay needs. It may carry more, as when a later release has added to it. */
  fault?: string;
}

interface CatalogEntry {
  version: string;
  inserts: boolean;
  tables: (PublishedTable & { filtered: boolean })[];
}

// Altering the options rewrites the publication's row; altering a table's filter or columns replaces the table's row.
const READ = `
  SELECT concat_ws('.', p.oid, p.xmin,
           (SELECT string_agg(oid::text, '.' ORDER BY oid) FROM pg_publication_rel WHERE prpubid = p.oid),
           (SELECT string_agg(oid::text, '.' ORDER BY oid) FROM pg_publication_namespace WHERE pnpubid = p.oid)) AS version,
         pubinsert AS inserts,
         (SELECT coalesce(json_agg(t), '[]') FROM (
            SELECT schemaname AS schema, tablename AS name, attnames AS columns, rowfilter IS NOT NULL AS filtered
            FROM pg_publication_tables WHERE pubname = $1) t) AS tables
  FROM pg_publication p WHERE pubname = $1`;

const nameOf = ({ schema, name }: PublishedTable): string => `${schema}.${name}`;

export async function readEventPublication(sql: Sql): Promise<EventPublication> {
  const [entry] = await sql.query<CatalogEntry>(READ, [EVENT_PUBLICATION]);
  const gaps = entry ? gapsOf(entry) : ['is gone, so nothing is relayed'];
  const fault = gaps.length > 0 ? `The publication ${EVENT_PUBLICATION} ${gaps.join(', and ')}` : undefined;
  return { version: entry?.version, fault };
}

function gapsOf({ inserts, tables }: CatalogEntry): string[] {
  if (!inserts) return ['publishes no inserts'];
  return Object.values(PUBLISHED).flatMap((needed) => {
    const table = nameOf(needed);
    const found = tables.find((each) => nameOf(each) === table);
    if (!found) return `lacks ${table}`;
    if (found.filtered) return `filters the rows of ${table}`;
    const missing = needed.columns.filter((column) => !found.columns.includes(column));
    return missing.length > 0 ? `lacks ${missing.join(', ')} of ${table}` : [];
  });
}

/** Makes the publication as the migrations left it. The role must own the tables, and any publication of that name. */
export async function remakeEventPublication(sql: Sql): Promise<void> {
  const { events, replayItems, notices } = PUBLISHED;
  // Statements that are sent together are one transaction, so no change falls between the drop and the creation.
  await sql.query(`
    SET LOCAL lock_timeout = '10s';
    SELECT pg_advisory_xact_lock(hashtext('surehook publication'));
    DROP PUBLICATION IF EXISTS ${EVENT_PUBLICATION};
    CREATE PUBLICATION ${EVENT_PUBLICATION}
    FOR TABLE ${nameOf(events)} (${events.columns}, period), ${nameOf(replayItems)}, ${nameOf(notices)}
    WITH (publish = 'insert', publish_via_partition_root = true)`);
}
