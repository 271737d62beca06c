import type { Surehook } from '#surehook/sdk';
import { Narrator, until } from './narrator';
import { Receiver } from './receiver';

const tenant_id = 'shop';
const ORDERS = { before: 80, during: 70, after: 50 };
const FORGOTTEN = 5;
/** One page holds all that the story makes. */
const limit = 1000;

/** Each figure that it prints was counted. */
export class Story {
  private readonly narrator = new Narrator();
  private readonly shop = new Receiver();
  private readonly operator = new Receiver();
  private readonly published: string[] = [];

  constructor(private readonly api: Surehook) {}

  /** Gives how many orders the receiver lacks in the end. */
  async tell(): Promise<number> {
    await this.register(this.operator, '_surehook');
    const endpointId = await this.register(this.shop, tenant_id);
    await this.ordinaryDay();
    await this.outage();
    await this.replay(endpointId);
    await this.reconcile();
    return this.count();
  }

  private async ordinaryDay(): Promise<void> {
    this.narrator.chapter('Orders are paid, and each becomes a signed webhook');
    await this.publish(ORDERS.before);
    await this.nonePending();
    this.narrator.say(`The receiver has verified and stored ${this.shop.stored.size}.`);
  }

  private async outage(): Promise<void> {
    this.narrator.chapter('The receiver goes down (retries take 6 seconds here, and two days by default)');
    this.shop.crash();
    const [event_id] = await this.publish(ORDERS.during);
    const path = { id: (await this.api.get('/v1/deliveries', { query: { tenant_id, event_id } })).data[0]!.id };
    let told = 0;
    await until('the retries to end', async () => {
      const { status } = await this.api.get('/v1/deliveries/{id}', { path });
      const { data: attempts } = await this.api.get('/v1/deliveries/{id}/attempts', { path });
      for (const { error } of attempts.slice(told)) this.narrator.say(`${event_id}, attempt ${++told}: ${error}`);
      return status === 'dead';
    });
    await this.nonePending();
    const { data: dead } = await this.api.get('/v1/dead-letters', { query: { tenant_id, limit } });
    this.narrator.say(`The retries have ended: ${dead.length} dead letters (${dead[0]?.reason}).`);
    await this.notice('endpoint.failing');
  }

  private async replay(endpoint_id: string): Promise<void> {
    this.narrator.chapter('The receiver is back, and one call replays what it missed');
    await this.shop.start();
    await this.publish(ORDERS.after);
    const { id, total } = await this.api.post('/v1/replays', { body: { endpoint_id, include: 'dead' } });
    this.narrator.say(`POST /v1/replays takes ${total} dead letters.`);
    const done = await until('the replay', async () => {
      const replay = await this.api.get('/v1/replays/{id}', { path: { id: id! } });
      return replay.status === 'done' && replay;
    });
    await this.nonePending();
    this.narrator.say(`${done.succeeded} succeeded, ${done.failed} failed. The receiver has ${this.shop.stored.size}.`);
    await this.notice('endpoint.recovered');
  }

  private async reconcile(): Promise<void> {
    this.narrator.chapter('The receiver loses orders that it had acknowledged, and reconciles');
    const { stored } = this.shop;
    for (const id of this.published.slice(-FORGOTTEN)) stored.delete(id);
    this.narrator.say(`Its database is restored from a backup, which has ${stored.size}. No retry can know of that.`);
    const before = stored.size;
    for await (const event of this.api.events({ tenant_id })) stored.set(event.id, event);
    this.narrator.say(`It reads GET /v1/events, and fills the ${stored.size - before} gaps.`);
  }

  private async count(): Promise<number> {
    this.narrator.chapter('The count');
    const { missing, dead } = await this.api.get('/v1/audit');
    this.narrator.say(`Surehook's own audit: ${missing} missing, ${dead} dead.`);
    const lost = this.published.filter((id) => !this.shop.stored.has(id)).length;
    console.log(`\n${this.published.length} orders published, ${this.shop.stored.size} at the receiver: ${lost} lost`);
    return lost;
  }

  private async register(receiver: Receiver, tenant: string): Promise<string> {
    const { url } = await receiver.start();
    const { id, secret } = await this.api.post('/v1/endpoints', { body: { tenant_id: tenant, url } });
    receiver.secret = secret;
    return id;
  }

  private async publish(count: number): Promise<string[]> {
    const events = Array.from({ length: count }, (_, index) => {
      const order = this.published.length + index + 1;
      return { tenant_id, type: 'order.paid', id: `order_${order}`, data: { order, amount: 100 * order } };
    });
    const ids = (await this.api.publishBatch(events)).map(({ id }) => id);
    this.published.push(...ids);
    this.narrator.say(`${count} orders are published.`);
    return ids;
  }

  private async notice(type: string): Promise<void> {
    await until(type, () => [...this.operator.stored.values()].some((event) => event.type === type));
    this.narrator.say(`The operator has been sent the notice ${type}, as a webhook.`);
  }

  private async nonePending(): Promise<void> {
    await until('the pending deliveries', async () => {
      const pending = await this.api.get('/v1/deliveries', { query: { tenant_id, status: 'pending', limit: 1 } });
      return pending.data.length === 0;
    });
  }
}
