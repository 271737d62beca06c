import { endpointExists } from '#surehook/ledger';
import type { Sql } from '#surehook/postgres';
import type { EndpointState } from './endpoint-state';
import { HEALTHY } from './health';

const COLUMNS = [
  ...Object.keys(HEALTHY),
  ...['status', 'disabled_reason', 'enabled_at', 'enable_replay_id', 'hold_lifted_at'],
  ...['told', 'untold_dead', 'untold_dead_since'],
];

/** Locks the states of these endpoints until the transaction ends, and makes those that are missing. */
export async function lockStates(sql: Sql, endpoints: number[]): Promise<EndpointState[]> {
  // In one order everywhere, so that two transactions cannot each hold what the other wants.
  await sql.query(
    `INSERT INTO surehook_recovery.endpoint_states (endpoint)
     SELECT endpoint FROM unnest($1::int[]) wanted (endpoint) WHERE ${endpointExists('wanted.endpoint')}
     ORDER BY endpoint ON CONFLICT DO NOTHING`,
    [endpoints],
  );
  return sql.query<EndpointState>(
    'SELECT * FROM surehook_recovery.endpoint_states WHERE endpoint = ANY($1) ORDER BY endpoint FOR UPDATE',
    [endpoints],
  );
}

export async function saveStates(sql: Sql, states: EndpointState[]): Promise<void> {
  await sql.query(
    `UPDATE surehook_recovery.endpoint_states s SET ${COLUMNS.map((column) => `${column} = saved.${column}`).join(', ')}
     FROM json_populate_recordset(NULL::surehook_recovery.endpoint_states, $1) saved WHERE s.endpoint = saved.endpoint`,
    [JSON.stringify(states)],
  );
}
