import type { Shipment } from '../courier';

/** Keeps the position that is safe to confirm, while shipments finish in any order. */
export class SafePosition {
  /** Of the shipments that are not yet behind `lsn`. */
  bytes = 0;
  private last: Promise<void> = Promise.resolve();

  constructor(public lsn: bigint) {}

  /** Moves `lsn` to `position` once this shipment and all before it are done. After a failure it never moves again. */
  add({ bytes, done }: Shipment, position: bigint): Promise<void> {
    this.bytes += bytes;
    this.last = Promise.all([this.last, done]).then(() => {
      this.bytes -= bytes;
      // A new connection reads from before the confirmed position, and Postgres would let it be moved back.
      if (position > this.lsn) this.lsn = position;
    });
    return this.last;
  }

  /** Resolves once `lsn` has gone as far as it will. */
  async settled(): Promise<void> {
    await this.last.catch(() => undefined);
  }
}
