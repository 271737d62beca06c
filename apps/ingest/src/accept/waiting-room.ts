import { Unavailable } from '#surehook/domain';

const MAX_BYTES = 32 * 2 ** 20;
/** Beyond that, this much is kept for senders that have little waiting, so that one's flood refuses no other. */
const RESERVE_BYTES = 24 * 2 ** 20;
const LITTLE_BYTES = 2 * 2 ** 20;

/** Bounds the memory of the events that wait for their commit. A sender is a tenant or a topic. */
export class WaitingRoom {
  private bytes = 0;
  private readonly senders = new Map<string, number>();

  /** Throws if there is no room. */
  enter(sender: string, bytes: number): void {
    const own = (this.senders.get(sender) ?? 0) + bytes;
    if (this.bytes > MAX_BYTES + (own <= LITTLE_BYTES ? RESERVE_BYTES : 0)) {
      throw new Unavailable('overloaded', 'Events are arriving faster than Postgres commits them; try again');
    }
    this.senders.set(sender, own);
    this.bytes += bytes;
  }

  leave(sender: string, bytes: number): void {
    const own = this.senders.get(sender)! - bytes;
    if (own > 0) this.senders.set(sender, own);
    else this.senders.delete(sender);
    this.bytes -= bytes;
  }
}
