import { type Courier, Parcel, type Shipment } from '../courier';
import { addJobs, type JobRow } from './add-jobs';
import { Linger } from './linger';

/** The most that a quiet tenant's job waits behind here, give or take one event's. */
export const JOBS_IN_A_PARCEL = 1000;
const ROW_OVERHEAD_BYTES = 400;

/** One call of `ship`. */
interface Order {
  rowsLeft: number;
  resolve(): void;
  reject(error: unknown): void;
}

/**
 * Turns rows into jobs a parcel at a time, with the tenants taking turns. One commit can hold a thousand events for a
 * hundred endpoints. As rows they take little memory, so the tail reads on, and a later tenant's row passes them here.
 * A tenant's own rows stay in order.
 */
export class JobQueue {
  /** By feed, in the order of their turns. */
  private readonly waiting = new Map<string, { row: JobRow; order: Order }[]>();
  private readonly orders = new Set<Order>();
  private readonly linger = new Linger(JOBS_IN_A_PARCEL);
  private sending = false;

  constructor(
    private readonly courier: Pick<Courier, 'send'>,
    private readonly topic: string,
  ) {}

  ship(rows: JobRow[]): Shipment {
    const done = new Promise<void>((resolve, reject) => {
      if (rows.length === 0) return resolve();
      const order = { rowsLeft: rows.length, resolve, reject };
      this.orders.add(order);
      for (const row of rows) {
        const queue = this.waiting.get(row.row.stream!);
        if (queue) queue.push({ row, order });
        else this.waiting.set(row.row.stream!, [{ row, order }]);
      }
      if (!this.sending) void this.sendAll();
    });
    return { bytes: rows.reduce((sum, { endpoints }) => sum + endpoints.length + ROW_OVERHEAD_BYTES, 0), done };
  }

  private async sendAll(): Promise<void> {
    this.sending = true;
    try {
      while (this.waiting.size > 0) await this.linger.after(await this.sendParcel());
    } catch (error) {
      // The tail ends with this, and the next one reads all these rows again.
      for (const { reject } of this.orders) reject(error);
      this.orders.clear();
      this.waiting.clear();
    }
    this.sending = false;
  }

  /** Gives how many jobs it sent. */
  private async sendParcel(): Promise<number> {
    const parcel = new Parcel();
    const packed: Order[] = [];
    // A feed that is put back at the end of the map comes up again in this loop.
    for (const [feed, queue] of this.waiting) {
      if (parcel.records.length >= JOBS_IN_A_PARCEL) break;
      const { row, order } = queue.shift()!;
      addJobs(parcel, this.topic, row);
      packed.push(order);
      this.waiting.delete(feed);
      if (queue.length > 0) this.waiting.set(feed, queue);
    }
    await this.courier.send(parcel).done;
    for (const order of packed) if (--order.rowsLeft === 0 && this.orders.delete(order)) order.resolve();
    return parcel.records.length;
  }
}
