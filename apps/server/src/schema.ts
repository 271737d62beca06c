import { migrations as ledger } from '#surehook/ledger';
import type { Schema } from '#surehook/postgres';
import { migrations as control } from '#schema/control';
import { migrations as delivery } from '#schema/delivery';
import { migrations as history } from '#schema/history';
import { migrations as ingest } from '#schema/ingest';
import { migrations as recovery } from '#schema/recovery';
import { ensureEventSlot, migrations as relay } from '#schema/relay';
import { KeyedRequests1798400000700 } from './idempotency/schema/1798400000700-keyed-requests';
import { RequestResources1798400001105 } from './idempotency/schema/1798400001105-request-resources';

/** Every service's tables, and the ledger's views over them. Migrations run in the order of the numbers in their names. */
export const SCHEMA: Schema = {
  migrations: [
    ...control,
    ...ingest,
    ...relay,
    ...delivery,
    ...history,
    ...recovery,
    ...ledger,
    KeyedRequests1798400000700,
    RequestResources1798400001105,
  ],
  ensure: ensureEventSlot,
};
