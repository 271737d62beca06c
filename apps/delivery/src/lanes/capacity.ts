import { Budget } from './budget';

/** A body up to this size needs nothing but its socket. Larger ones share as much again for each socket. */
export const SMALL_BODY_BYTES = 32 * 1024;

/**
 * How many small bodies may be on their way from Postgres. Those that arrive together are signed and sent in one turn
 * of the event loop, and a quiet tenant's event needs a dozen turns, so this is what keeps a burst from delaying it.
 */
const LOADS_AT_ONCE = 256;

export type Shortage = 'sockets' | 'memory' | 'loads';

/** What one attempt asks of its worker. */
export interface Claim {
  tenant: number;
  /** The most that its body may take. */
  bytes: number;
  /** A retry or a replay. */
  repeat: boolean;
  /** The endpoint's last attempt timed out. */
  hanging: boolean;
  /** The endpoint has nothing in flight. */
  idleEndpoint: boolean;
}

const memoryOf = ({ bytes }: Claim): number => (bytes > SMALL_BODY_BYTES ? bytes : 0);
const loadsOf = ({ bytes }: Claim): number => Math.ceil(bytes / SMALL_BODY_BYTES);
/** Claims of one kind are refused for the same reasons, so they wait in one queue, and only its head is looked at. */
const kindOf = (claim: Claim): string =>
  `${claim.tenant} ${memoryOf(claim) > 0} ${claim.repeat} ${claim.hanging} ${claim.idleEndpoint}`;

/** What a worker's lanes compete for. Each attempt calls `take`, then `loaded`, then `give`. */
export class Capacity {
  private readonly sockets: Budget;
  private readonly memory: Budget;
  private readonly loads = new Budget(LOADS_AT_ONCE, 1 / 2);
  private repeats = 0;
  private hanging = 0;
  /** By kind of claim. Whoever has waited longest comes first, in the outer map and in the inner ones. */
  private readonly waiting = new Map<string, Map<() => void, Claim>>();
  private waking = false;

  constructor(private readonly maxSockets: number) {
    this.sockets = new Budget(maxSockets, 1 / 4);
    this.memory = new Budget(maxSockets * SMALL_BODY_BYTES, 1 / 2);
  }

  get socketsInUse(): number {
    return this.sockets.inUse;
  }

  /** Grants the claim, or says what it lacks. In that case `wake` is called once it is worth asking again. */
  take(claim: Claim, wake: () => void): Shortage | undefined {
    const shortage = this.shortageFor(claim);
    if (shortage) {
      const kind = kindOf(claim);
      this.waiting.set(kind, (this.waiting.get(kind) ?? new Map()).set(wake, claim));
    } else {
      this.loads.count(claim.tenant, loadsOf(claim));
      this.count(claim, 1);
    }
    return shortage;
  }

  /** Its body has been read, or will not be. */
  loaded(claim: Claim): void {
    this.loads.count(claim.tenant, -loadsOf(claim));
    this.wakeSoon();
  }

  give(claim: Claim): void {
    this.count(claim, -1);
    this.wakeSoon();
  }

  private shortageFor(claim: Claim): Shortage | undefined {
    const { tenant, repeat, hanging, idleEndpoint } = claim;
    if (hanging && this.hanging >= this.maxSockets / 2) return 'sockets';
    if (repeat && this.repeats >= (this.maxSockets * 3) / 4) return 'sockets';
    if (!this.sockets.grants(tenant, 1, idleEndpoint)) return 'sockets';
    if (memoryOf(claim) > 0 && !this.memory.grants(tenant, memoryOf(claim), idleEndpoint)) return 'memory';
    return this.loads.grants(tenant, loadsOf(claim)) ? undefined : 'loads';
  }

  private count(claim: Claim, sign: 1 | -1): void {
    this.sockets.count(claim.tenant, sign);
    this.memory.count(claim.tenant, sign * memoryOf(claim));
    if (claim.repeat) this.repeats += sign;
    if (claim.hanging) this.hanging += sign;
  }

  /** Later, so that all that comes back in this turn is shared out together. */
  private wakeSoon(): void {
    if (this.waking || this.waiting.size === 0) return;
    this.waking = true;
    setImmediate(() => this.wake());
  }

  private wake(): void {
    this.waking = false;
    for (const [kind, queue] of [...this.waiting]) {
      let served = false;
      for (const [wake, claim] of queue) {
        if (this.shortageFor(claim)) break;
        queue.delete(wake);
        wake();
        served = true;
      }
      if (!served) continue;
      this.waiting.delete(kind);
      if (queue.size > 0) this.waiting.set(kind, queue);
    }
  }
}
