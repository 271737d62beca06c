import { Batcher, pause } from '#surehook/runtime';
import { Parcel, type Shipment } from '../courier';
import type { Insert } from '../tail/tail';
import { addRow, isReadable } from './add-row';
import { markDispatched, type RowKey } from './mark-dispatched';
import { keyOf, type OutboxLine } from './scan';

/** No webhook waits for the marks, so they linger to spare the user's database a commit for each row. */
const MARK_LINGER_MS = 50;

/** Sends an outbox's rows as they come from the log, and marks them once Kafka has them. */
export class InsertShipper {
  private readonly marks = new Batcher<{ keys: RowKey[]; xids: Set<number> }>(async (sent) => {
    await pause(MARK_LINGER_MS);
    const keys = sent.flatMap((each) => each.keys);
    const xids = sent.flatMap((each) => [...each.xids]);
    await markDispatched(this.line.sql, this.line.table, keys, xids);
  });

  constructor(private readonly line: OutboxLine) {}

  ship(inserts: Insert[]): Shipment {
    const { table, courier, topic } = this.line;
    const mark = table.fields.dispatched_at;
    const parcel = new Parcel();
    const keys: RowKey[] = [];
    const xids = new Set<number>();
    for (const { row, xid } of inserts) {
      // Such as imported history. A scan would pass over it too.
      if (mark && row[mark.name]) continue;
      addRow(parcel, topic, table, row);
      if (!mark || !isReadable(table, row)) continue;
      keys.push(keyOf(table, row));
      xids.add(xid);
    }
    const { bytes, done } = courier.send(parcel);
    return { bytes, done: keys.length > 0 ? done.then(() => this.marks.add({ keys, xids })) : done };
  }
}
