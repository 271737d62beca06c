/** A tenant that holds no more than this part of a budget is a light user of it: 16 of 2,000 sockets. */
const LIGHT_USE = 1 / 125;

/**
 * Shares one scarce thing between tenants. Nothing that was given can be taken back, and a request may hang for
 * minutes. So the less is left, the less a tenant must hold to get more, and the last of it goes to those with none.
 */
export class Budget {
  inUse = 0;
  private readonly byTenant = new Map<number, number>();
  private readonly reserve: number;

  /** `reserved` is the part that heavy users never get. */
  constructor(
    private readonly total: number,
    reserved: number,
  ) {
    this.reserve = total * reserved;
  }

  /** `idleEndpoint`: it is for an endpoint with nothing in flight, which should not wait for its tenant's others. */
  grants(tenant: number, amount: number, idleEndpoint = false): boolean {
    const held = this.byTenant.get(tenant) ?? 0;
    const left = this.total - this.inUse - amount;
    // What is larger than the whole budget goes alone.
    if (held === 0) return left >= 0 || this.inUse === 0;
    if (held + amount <= this.total * LIGHT_USE) return left >= this.reserve / 2;
    if (idleEndpoint) return left >= this.reserve;
    // A heavy user stops at two thirds of what the others have left it, so the next one finds some too.
    return held + amount <= 2 * (left - this.reserve);
  }

  /** A negative `amount` gives back. */
  count(tenant: number, amount: number): void {
    if (amount === 0) return;
    this.inUse += amount;
    const held = (this.byTenant.get(tenant) ?? 0) + amount;
    if (held > 0) this.byTenant.set(tenant, held);
    else this.byTenant.delete(tenant);
  }
}
