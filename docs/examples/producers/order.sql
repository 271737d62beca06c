-- psql "$DATABASE_URL" -f order.sql
-- The order and its webhook commit together, or neither does.
BEGIN;

INSERT INTO orders (id, customer, total_cents) VALUES ('ord_sql', 'acme', 4200);

INSERT INTO webhook_outbox (event_id, tenant_id, event_type, subject, payload)
SELECT gen_random_uuid(), customer, 'order.created', id, jsonb_build_object('id', id, 'total_cents', total_cents)
FROM orders WHERE id = 'ord_sql';

COMMIT;
