-- The application's own table, for the producers in this folder. `surehook outbox sql` prints the outbox.
CREATE TABLE orders (id text PRIMARY KEY, customer text NOT NULL, total_cents integer NOT NULL);
