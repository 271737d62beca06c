import { lackingColumn } from '#surehook/outbox';
import { Batcher, log, pause } from '#surehook/runtime';
import { Parcel } from '../courier';
import type { SendInserts } from '../visibility/commit-gate';
import { addRow } from './add-row';
import { markDispatched, type RowKey } from './mark-dispatched';
import { keyOf, type OutboxTransfer } from './scan';

interface SentRows {
  keys: RowKey[];
  xids: Set<number>;
}

/** No webhook waits for the marks, so they linger to spare the user's database a commit for each row. */
const MARK_LINGER_MS = 50;
const MAX_KEYS_MARKED_LATER = 100_000;

/** Sends an outbox's rows as they come from the log, and marks them once Kafka has them. */
export class InsertShipper {
  private keysMarkedLater = 0;
  private readonly marks = new Batcher<SentRows>(async (sent) => {
    await pause(MARK_LINGER_MS);
    const keys = sent.flatMap((each) => each.keys);
    const xids = sent.flatMap((each) => [...each.xids]);
    await markDispatched(this.transfer.sql, this.transfer.table, keys, xids);
  });

  constructor(private readonly transfer: OutboxTransfer) {}

  readonly send: SendInserts = async (inserts, { awaitsRelay }) => {
    const { table, courier, topic } = this.transfer;
    const mark = table.fields.dispatched_at;
    const parcel = new Parcel();
    const sent: SentRows = { keys: [], xids: new Set() };
    for (const { row, xid } of inserts) {
      // Such as imported history. A scan would pass over it too.
      if (mark && row[mark.name]) continue;
      addRow(parcel, topic, table, row);
      if (!mark || lackingColumn(table, row)) continue;
      sent.keys.push(keyOf(table, row));
      sent.xids.add(xid);
    }
    await courier.send(parcel).done;
    if (sent.keys.length === 0) return;
    if (awaitsRelay) void this.markLater(sent);
    else await this.marks.add(sent);
  };

  /** For rows that cannot be marked until the slot has moved past them. One that stays unmarked has still been sent. */
  private async markLater(sent: SentRows): Promise<void> {
    this.keysMarkedLater += sent.keys.length;
    try {
      if (this.keysMarkedLater > MAX_KEYS_MARKED_LATER) throw new Error('Too many rows wait for their commit');
      await this.marks.add(sent);
    } catch (err) {
      const source = this.transfer.table.outbox;
      log.warn({ err, source }, 'rows were sent but not marked: synchronous_standby_names must not match the relay');
    } finally {
      this.keysMarkedLater -= sent.keys.length;
    }
  }
}
