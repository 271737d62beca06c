// A receiver on the SDK that books each payment exactly once.
//
//   npm install @surehook/sdk express pg
//   WEBHOOK_SECRET=whsec_... DATABASE_URL=postgres://... SUREHOOK_URL=... SUREHOOK_KEY=... ENDPOINT_ID=... node receiver.mjs

import { expressHandler, Inbox, reconcile, startWorker, Surehook } from '@surehook/sdk';
import express from 'express';
import pg from 'pg';

const { WEBHOOK_SECRET, DATABASE_URL, SUREHOOK_URL, SUREHOOK_KEY, ENDPOINT_ID, PORT = 4000 } = process.env;

const pool = new pg.Pool({ connectionString: DATABASE_URL }).on('error', console.error);
const inbox = new Inbox(pool);
await inbox.migrate();
await pool.query('CREATE TABLE IF NOT EXISTS payments (event_id text NOT NULL, cents bigint NOT NULL)');

const app = express().post('/webhooks', expressHandler({ secret: WEBHOOK_SECRET, inbox }));
const server = app.listen(PORT, '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`listening on port ${server.address().port}`);
});

async function book(event, tx) {
  if (event.type !== 'invoice.paid' || event.test) return;
  await tx.query('INSERT INTO payments VALUES ($1, $2)', [event.id, event.data.cents]);
}

// A payment counts however late it comes, so no event is skipped as stale.
startWorker(inbox, book, { skipStale: false });

const surehook = new Surehook({ url: SUREHOOK_URL, key: SUREHOOK_KEY });
const fillGaps = () => reconcile(surehook, inbox, { endpoint_id: ENDPOINT_ID }).then(console.log, console.error);
await fillGaps();
setInterval(fillGaps, 24 * 3600_000);
