import pg from 'pg';

/** One for each batcher that is busy under load. The rare lookups of the same path slip in between. */
export const HOT_CONNECTIONS = 5;

// Left to itself, Postgres plans a small batch anew each time, which takes longer than running it. One plan must then
// suit every batch, and only a probe of an index for each item does.
export const HOT_SETTINGS = [
  'plan_cache_mode=force_generic_plan',
  ...['hashjoin', 'mergejoin', 'material', 'bitmapscan'].map((method) => `enable_${method}=off`),
];

/** On a nearly empty table any index will do, and such a plan would otherwise stay through the burst that fills it. */
const PLAN_LIFETIME_MS = 2000;

export function hotPool(config: pg.PoolConfig): pg.Pool {
  const plannedAt = new WeakMap<pg.PoolClient, number>();
  return new pg.Pool({ ...config, max: HOT_CONNECTIONS, pipeline: true }).on('acquire', (client) => {
    if (Date.now() - (plannedAt.get(client) ?? 0) < PLAN_LIFETIME_MS) return;
    plannedAt.set(client, Date.now());
    // If the connection is broken, the statement that follows reports it.
    client.query('DISCARD PLANS').catch(() => undefined);
  });
}
