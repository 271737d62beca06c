// npm install pg; DATABASE_URL=postgres://... node order.mts   (Node 22.18 or later runs TypeScript)
import { randomUUID } from 'node:crypto';
import pg from 'pg';

const customer = 'acme';
const order = { id: 'ord_typescript', total_cents: 4200 };

const client = new pg.Client(process.env.DATABASE_URL);
await client.connect();
try {
  // The order and its webhook commit together, or neither does.
  await client.query('BEGIN');
  await client.query('INSERT INTO orders (id, customer, total_cents) VALUES ($1, $2, $3)', [
    order.id,
    customer,
    order.total_cents,
  ]);
  // `enqueue` from @surehook/sdk writes this row too, with the trace context.
  await client.query(
    'INSERT INTO webhook_outbox (event_id, tenant_id, event_type, subject, payload) VALUES ($1, $2, $3, $4, $5)',
    [randomUUID(), customer, 'order.created', order.id, JSON.stringify(order)],
  );
  await client.query('COMMIT');
} finally {
  await client.end();
}
