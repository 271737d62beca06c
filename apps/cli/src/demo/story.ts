import type { components, WebhookEvent } from '#surehook/sdk';
import { callApi } from '../dev/call-api';
import type { LocalSurehook } from '../dev/local-surehook';
import { Narrator, until } from './narrator';
import { Receiver } from './receiver';

type Schemas = components['schemas'];

const TENANT = 'shop';
const ORDERS = { before: 80, during: 70, after: 50 };
const FORGOTTEN = 5;

/** Gives how many orders the receiver lacks in the end. Each figure that it prints was counted. */
export function tellStory(surehook: LocalSurehook): Promise<number> {
  return new Story(surehook).tell();
}

class Story {
  private readonly narrator = new Narrator();
  private readonly shop = new Receiver();
  private readonly operator = new Receiver();
  private readonly published: string[] = [];
  private endpointId = '';

  constructor(private readonly surehook: LocalSurehook) {}

  async tell(): Promise<number> {
    await this.register(this.operator, '_surehook');
    this.endpointId = await this.register(this.shop, TENANT);
    await this.ordinaryDay();
    await this.outage();
    await this.replay();
    await this.reconcile();
    return this.count();
  }

  private async ordinaryDay(): Promise<void> {
    this.narrator.chapter('Orders are paid, and each becomes a signed webhook');
    await this.publish(ORDERS.before);
    await until('the first orders', () => this.shop.stored.size === ORDERS.before);
    await until('the delivery log', async () => (await this.deliveries('status=pending')).length === 0);
    this.narrator.say(`The receiver has verified and stored ${this.shop.stored.size}.`);
  }

  private async outage(): Promise<void> {
    this.narrator.chapter('The receiver goes down (retries take 6 seconds here, and two days by default)');
    this.shop.crash();
    const [first] = await this.publish(ORDERS.during);
    const { id } = (await this.deliveries(`event_id=${first}`))[0]!;
    let told = 0;
    await until('the retries to end', async () => {
      const { status } = await this.call<Schemas['Delivery']>('GET', `/v1/deliveries/${id}`);
      for (const { number, error } of (await this.list<Schemas['Attempt']>(`/v1/deliveries/${id}/attempts?`)).slice(
        told,
      )) {
        this.narrator.say(`${first}, attempt ${(told = number)}: ${error}`);
      }
      return status === 'dead';
    });
    await until('the last retries', async () => (await this.deliveries('status=pending')).length === 0);
    const dead = await this.list<Schemas['Delivery']>(`/v1/dead-letters?endpoint_id=${this.endpointId}`);
    this.narrator.say(`The retries have ended: ${dead.length} dead letters (${dead[0]?.reason}).`);
    const failing = await this.notice('endpoint.failing');
    this.narrator.say(
      `The operator got the notice endpoint.failing, after ${failing.failure_streak} failures in a row.`,
    );
  }

  private async replay(): Promise<void> {
    this.narrator.chapter('The receiver is back, and one call replays what it missed');
    await this.shop.start();
    await this.publish(ORDERS.after);
    const wanted = { endpoint_id: this.endpointId, include: 'dead' };
    const { id, total } = await this.call<Schemas['Replay']>('POST', '/v1/replays', wanted);
    this.narrator.say(`POST /v1/replays takes ${total} dead letters.`);
    const done = await until('the replay', async () => {
      const replay = await this.call<Schemas['Replay']>('GET', `/v1/replays/${id}`);
      return replay.status === 'done' && replay;
    });
    await until('the last orders', async () => (await this.deliveries('status=pending')).length === 0);
    this.narrator.say(`${done.succeeded} succeeded, ${done.failed} failed. The receiver has ${this.shop.stored.size}.`);
    await this.notice('endpoint.recovered');
    this.narrator.say('The operator got the notice endpoint.recovered.');
  }

  private async reconcile(): Promise<void> {
    this.narrator.chapter('The receiver loses orders that it had acknowledged, and reconciles');
    for (const id of this.published.slice(-FORGOTTEN)) this.shop.stored.delete(id);
    this.narrator.say(`Its database is restored from a backup, which has ${this.shop.stored.size}. No retry can know.`);
    const feed = await this.list<WebhookEvent>(`/v1/events?tenant_id=${TENANT}`);
    const gaps = feed.filter(({ id }) => !this.shop.stored.has(id));
    for (const event of gaps) this.shop.stored.set(event.id, event);
    this.narrator.say(`GET /v1/events lists ${feed.length}, and fills the ${gaps.length} gaps.`);
  }

  private async count(): Promise<number> {
    this.narrator.chapter('The count');
    const { missing, dead } = await this.call<{ missing: number; dead: number }>('GET', '/v1/audit');
    this.narrator.say(`Surehook's own audit: ${missing} missing, ${dead} dead.`);
    const lost = this.published.filter((id) => !this.shop.stored.has(id)).length;
    console.log(`\n${this.published.length} orders published, ${this.shop.stored.size} at the receiver: ${lost} lost`);
    return lost;
  }

  private async register(receiver: Receiver, tenant_id: string): Promise<string> {
    const { url } = await receiver.start();
    const { id, secret } = await this.call<{ id: string; secret: string }>('POST', '/v1/endpoints', { tenant_id, url });
    receiver.secret = secret;
    return id;
  }

  private async publish(count: number): Promise<string[]> {
    const events = Array.from({ length: count }, (_, index) => {
      const order = this.published.length + index + 1;
      return { tenant_id: TENANT, type: 'order.paid', id: `order_${order}`, data: { order, amount: 100 * order } };
    });
    await this.call('POST', '/v1/events/batch', { events });
    const ids = events.map(({ id }) => id);
    this.published.push(...ids);
    this.narrator.say(`${count} orders are published.`);
    return ids;
  }

  private async notice(type: string): Promise<{ failure_streak: number }> {
    const event = await until(type, () => [...this.operator.stored.values()].find((each) => each.type === type));
    return event.data as { failure_streak: number };
  }

  private deliveries(filter: string): Promise<Schemas['Delivery'][]> {
    return this.list(`/v1/deliveries?tenant_id=${TENANT}&${filter}`);
  }

  /** One page holds all that the story makes. */
  private async list<Item>(pathWithQuery: string): Promise<Item[]> {
    return (await this.call<{ data: Item[] }>('GET', `${pathWithQuery}&limit=1000`)).data;
  }

  private call<T>(method: string, path: string, body?: object): Promise<T> {
    return callApi<T>(this.surehook, method, path, body);
  }
}
