/** Gives out items one from each tenant in turn. */
export class FairQueue<Item extends { tenant: string }> {
  private readonly byTenant = new Map<string, Item[]>();

  get isEmpty(): boolean {
    return this.byTenant.size === 0;
  }

  add(item: Item): void {
    if (!this.byTenant.get(item.tenant)?.push(item)) this.byTenant.set(item.tenant, [item]);
  }

  /** The next items, while `fits` says so, and at least one. They stay queued until each is `remove`d. */
  peek(fits: (item: Item) => boolean): Item[] {
    const items: Item[] = [];
    for (let [queues, at] = [[...this.byTenant.values()], 0]; queues.length > 0; at++) {
      for (const queue of queues) {
        if (!fits(queue[at]!) && items.length > 0) return items;
        items.push(queue[at]!);
      }
      queues = queues.filter(({ length }) => length > at + 1);
    }
    return items;
  }

  /** Takes out a tenant's oldest item, and sends that tenant to the back. */
  remove({ tenant }: Item): void {
    const queue = this.byTenant.get(tenant)!;
    queue.shift();
    this.byTenant.delete(tenant);
    if (queue.length > 0) this.byTenant.set(tenant, queue);
  }
}
