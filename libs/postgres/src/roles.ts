import { SERVICES, type ServiceName } from '#surehook/domain';
import { OperatorError } from '#surehook/runtime';
import { type DatabaseError, escapeIdentifier } from 'pg';
import type { Sql } from './connections';
import { INSUFFICIENT_PRIVILEGE, missingReplicationGrant } from './replication';

const MAX_NAME_BYTES = 63;

export interface Roles {
  roles: string[];
  /** The statement that lets the relay's role replicate, if this role may not run it. */
  leftToAdmin?: string;
}

export const roleOfService = (database: string, service: ServiceName): string => `${database}_${service}`;

/** The statement that the session's role needs before it can create schemas, if it needs one. */
export async function missingCreateGrant(sql: Sql): Promise<string | undefined> {
  const [row] = await sql.query<{ statement: string }>(
    `SELECT format('GRANT CREATE ON DATABASE %I TO %I', current_database(), current_user) AS statement
     WHERE NOT has_database_privilege(current_database(), 'CREATE')`,
  );
  return row?.statement;
}

/** Gives each service a role, `DATABASE_SERVICE`, that reads the published views and writes its own schema alone. */
export async function grantRoles(sql: Sql): Promise<Roles> {
  const [row] = await sql.query<{ database: string; me: string }>(
    'SELECT current_database() AS database, quote_ident(current_user) AS me',
  );
  const { database, me } = row!;
  const roles = SERVICES.map((service) => roleOfService(database, service));
  const tooLong = roles.find((role) => Buffer.byteLength(role) > MAX_NAME_BYTES);
  if (tooLong) {
    throw new OperatorError(`The role name ${tooLong} is over ${MAX_NAME_BYTES} bytes: use a shorter database name`);
  }
  for (const service of SERVICES) {
    const role = roleOfService(database, service);
    const [existing] = await sql.query('SELECT FROM pg_roles WHERE rolname = $1', [role]);
    if (!existing && !(await runIfAllowed(sql, `CREATE ROLE ${escapeIdentifier(role)} LOGIN`))) {
      throw new OperatorError(`The role may not create roles: have an administrator run ALTER ROLE ${me} CREATEROLE`);
    }
    await sql.query(`GRANT CONNECT ON DATABASE ${escapeIdentifier(database)} TO ${escapeIdentifier(role)}`);
    await grantRole(sql, role, service);
  }
  // Up to Postgres 15 only a superuser may run it, and since then only a role that replicates too.
  const grant = await missingReplicationGrant(sql, roleOfService(database, 'relay'));
  return { roles, leftToAdmin: grant && !(await runIfAllowed(sql, grant)) ? grant : undefined };
}

async function runIfAllowed(sql: Sql, statement: string): Promise<boolean> {
  try {
    await sql.query(statement);
    return true;
  } catch (error) {
    if ((error as DatabaseError).code === INSUFFICIENT_PRIVILEGE) return false;
    throw error;
  }
}

async function grantRole(sql: Sql, name: string, service: ServiceName): Promise<void> {
  const role = escapeIdentifier(name);
  const schema = `surehook_${service}`;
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
