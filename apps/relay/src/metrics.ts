import { Counter, Gauge } from 'prom-client';

const gauge = (name: string, help: string): Gauge<'source'> =>
  new Gauge({ name: `surehook_relay_${name}`, help, labelNames: ['source'] });

export const rowsRelayed = new Counter({
  name: 'surehook_relay_rows_total',
  help: 'Rows that Kafka has taken',
  labelNames: ['source'],
});

export const active = gauge('active', '1 while this copy reads the source');
export const sourceUp = gauge('source_up', '1 while this copy reads the source or stands by for it, 0 while it fails');
export const waiting = gauge('waiting', '1 while the source waits for a synchronous standby or an open transaction');
export const slotLag = gauge('slot_lag_bytes', 'WAL written since the position that the slot has confirmed');
export const retainedWal = gauge('slot_retained_wal_bytes', 'WAL that Postgres keeps on disk for the slot');
export const pendingRows = gauge('pending_rows', 'Undispatched rows of a polled outbox, counted up to 100,000');
export const abandonedSlots = gauge('abandoned_slot', '1 for a slot that no outbox of the sources file reads any more');
// A time and not a counter, because a loss is often found at start, where Prometheus would see no increase.
export const slotLostAt = gauge(
  'slot_lost_timestamp_seconds',
  'When the slot or its publication was last found lost; 0 if never',
);
