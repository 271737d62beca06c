/** A large body counts as several sockets, so that one limit bounds the memory in flight too. */
export const BYTES_PER_SOCKET = 32 * 1024;

export interface Claim {
  tenant: number;
  sockets: number;
  /** A retry or a replay. */
  repeat: boolean;
  /** The endpoint's last attempt timed out. */
  hanging: boolean;
  /** The endpoint has nothing in flight. */
  first: boolean;
}

/** Shares a worker's sockets: between tenants first, then between their endpoints. */
export class Sockets {
  inUse = 0;
  private repeats = 0;
  private hanging = 0;
  private readonly byTenant = new Map<number, number>();
  private waiting = new Set<() => void>();
  private waking = false;

  constructor(private readonly total: number) {}

  /** If it is refused, `wake` is called when some sockets have been given back. */
  take(claim: Claim, wake: () => void): boolean {
    const granted = this.grants(claim);
    if (granted) this.count(claim, claim.sockets);
    else this.waiting.add(wake);
    return granted;
  }

  give(claim: Claim): void {
    this.count(claim, -claim.sockets);
    if (this.waking || this.waiting.size === 0) return;
    this.waking = true;
    setImmediate(() => this.wakeAll());
  }

  /** Whoever has waited longest asks first. */
  private wakeAll(): void {
    const waiting = this.waiting;
    [this.waiting, this.waking] = [new Set(), false];
    const served = [...waiting].filter((wake) => {
      const before = this.inUse;
      wake();
      return this.inUse > before;
    });
    for (const wake of served) if (this.waiting.delete(wake)) this.waiting.add(wake);
  }

  private grants({ tenant, sockets, repeat, hanging, first }: Claim): boolean {
    const fits = (used: number, share: number): boolean => used === 0 || used + sockets <= this.total * share;
    if (!fits(this.inUse, 1)) return false;
    if (hanging && !fits(this.hanging, 1 / 2)) return false;
    if (repeat && !fits(this.repeats, 3 / 4)) return false;
    // A tenant grows only while it holds less than is free. However many are greedy, a share stays for the next one.
    return first || (this.byTenant.get(tenant) ?? 0) < this.total - this.inUse;
  }

  private count({ tenant, repeat, hanging }: Claim, change: number): void {
    this.inUse += change;
    if (repeat) this.repeats += change;
    if (hanging) this.hanging += change;
    const held = (this.byTenant.get(tenant) ?? 0) + change;
    if (held > 0) this.byTenant.set(tenant, held);
    else this.byTenant.delete(tenant);
  }
}
