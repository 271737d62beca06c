import { SERVICES, type ServiceName } from '#surehook/domain';
import {
  eventSlotName,
  firstMigrationFault,
  missingReplicationGrant,
  readSlot,
  replicationFault,
  roleOfService,
  type Sql,
} from '#surehook/postgres';
import type { Findings } from './check';

// The views are for reading. A service's role needs its own tables alone, and any other role those of all services.
const LACKING = `
  SELECT format('%I.%I', nspname, relname) AS name FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
  WHERE relkind IN ('r', 'p', 'v') AND nspname = ANY ($1) AND NOT (
    has_schema_privilege(n.oid, 'USAGE') AND (
      SELECT bool_and(has_table_privilege(c.oid, privilege))
      FROM unnest(CASE nspname WHEN 'surehook' THEN '{SELECT}' ELSE '{SELECT,INSERT,UPDATE,DELETE}' END::text[]) privilege))
  ORDER BY 1`;

/** Whether the role of `url` may do what Surehook will ask of it. */
export async function checkRole(sql: Sql, url: string): Promise<Findings> {
  const [row] = await sql.query<{ role: string; database: string }>(
    'SELECT current_user AS role, current_database() AS database',
  );
  const { role, database } = row!;
  const service = SERVICES.find((each) => roleOfService(database, each) === role);
  const replication = !service || service === 'relay' ? await checkReplication(sql, url) : {};
  return {
    summary: role,
    faults: [await firstMigrationFault(sql), await grantFault(sql, service), ...(replication.faults ?? [])],
    warnings: replication.warnings,
  };
}

async function grantFault(sql: Sql, service?: ServiceName): Promise<string | undefined> {
  const schemas = ['surehook', ...(service ? [service] : SERVICES).map((name) => `surehook_${name}`)];
  const names = (await sql.query<{ name: string }>(LACKING, [schemas])).map(({ name }) => name);
  if (names.length === 0) return undefined;
  const cure = service
    ? 'run `surehook migrate --roles` again'
    : 'grant them, or use the role that ran `surehook migrate`';
  return `The role lacks grants on ${names.join(', ')}: ${cure}`;
}

async function checkReplication(sql: Sql, url: string): Promise<Findings> {
  const grant = await missingReplicationGrant(sql);
  if (!grant) return { faults: [await replicationFault(url)] };
  const text = `The role may not replicate, which migrate and the relay need: have an administrator run ${grant}`;
  // A relay that reads the slot has another role, or is still connected from before.
  return (await readSlot(sql, await eventSlotName(sql)))?.active ? { warnings: [text] } : { faults: [text] };
}
