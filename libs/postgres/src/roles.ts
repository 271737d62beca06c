import { SERVICES, type ServiceName } from '#surehook/domain';
import { OperatorError } from '#surehook/runtime';
import { escapeIdentifier } from 'pg';
import type { Sql } from './connections';

const MAX_NAME_BYTES = 63;

/** Gives each service a role, `DATABASE_SERVICE`, that reads the published views and writes its own schema alone. */
export async function grantRoles(sql: Sql): Promise<string[]> {
  const [row] = await sql.query<{ database: string }>('SELECT current_database() AS database');
  const roles: string[] = [];
  for (const service of SERVICES) {
    const role = `${row!.database}_${service}`;
    if (Buffer.byteLength(role) > MAX_NAME_BYTES) {
      throw new OperatorError(`The role name ${role} is over ${MAX_NAME_BYTES} bytes: use a shorter database name`);
    }
    await grantRole(sql, role, service);
    roles.push(role);
  }
  return roles;
}

async function grantRole(sql: Sql, name: string, service: ServiceName): Promise<void> {
  const role = escapeIdentifier(name);
  const schema = `surehook_${service}`;
  const [existing] = await sql.query('SELECT FROM pg_roles WHERE rolname = $1', [name]);
  if (!existing) await sql.query(`CREATE ROLE ${role} LOGIN ${service === 'relay' ? 'REPLICATION' : ''}`);
  // The default privileges cover what later migrations add.
  const grant = (inSchema: string, privileges: string, objects: string): Promise<unknown> =>
    sql.query(`
      GRANT USAGE ON SCHEMA ${inSchema} TO ${role};
      GRANT ${privileges} ON ALL ${objects} IN SCHEMA ${inSchema} TO ${role};
      ALTER DEFAULT PRIVILEGES IN SCHEMA ${inSchema} GRANT ${privileges} ON ${objects} TO ${role}`);
  await grant('surehook', 'SELECT', 'TABLES');
  const [ownsTables] = await sql.query('SELECT FROM pg_namespace WHERE nspname = $1', [schema]);
  if (!ownsTables) return;
  await grant(schema, 'SELECT, INSERT, UPDATE, DELETE', 'TABLES');
  await grant(schema, 'USAGE', 'SEQUENCES');
}
