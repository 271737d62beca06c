import { Pool } from 'undici';
import type { BatchSetting } from '#surehook/domain';
import type { ApiClient, selfSigned } from '#surehook/testing';
import { httpInput } from '../load/http-input';
import type { Input, Outgoing } from '../load/input';
import { flood, paced } from '../load/pacing';
import { invoiceMaker, numbersIn } from './invoices';
import { type Reply, type Sink, startSink } from './sink';
import { Tally } from './tally';

export interface Shape {
  tenants?: number;
  /** Endpoints for each tenant. */
  fanOut?: number;
  bytes?: number;
  certificate?: ReturnType<typeof selfSigned>;
  /** Another receiver than the HTTP server. */
  sink?: typeof startSink;
  /** Gives events a subject and one of several types, for queries to filter on. */
  varied?: boolean;
  /** Every endpoint's. */
  batch?: BatchSetting;
  /** Orders the endpoints by subject, and spreads each tenant's events over this many. */
  subjects?: number;
  /** Of every endpoint. It must match every event, or their deliveries count as lost. */
  filter?: object;
  /** Of every endpoint. It must leave the event's number in the body. */
  transformation?: string;
}

/** Tenants whose endpoints all answer alike. */
export interface Group {
  reply: Reply;
  tenants: string[];
  endpointIds: string[];
}

interface Route {
  group: Group;
  tenant: string;
  /** Which of its tenant's endpoints this is. */
  copy: number;
  /** The last request's head, or its body if that is where the events' ids are. */
  last?: string | Buffer;
}

export const TYPES = ['invoice.paid', 'invoice.created', 'invoice.voided', 'order.shipped'];

/** Both ends of a measurement: what publishes to a sender, and what receives from it. */
export class Traffic {
  tally = new Tally();
  healthy!: Group;
  readonly http: Input;
  private sink!: Sink;
  private made = 0;
  private readonly routes: Route[] = [];
  private readonly pool: Pool;
  private readonly invoice: (number: number) => string;
  private readonly fanOut: number;

  private constructor(
    private readonly api: ApiClient,
    /** Not the admin key, which would spare each request the lookup that producers pay for. */
    readonly publishKey: string,
    private readonly shape: Shape,
  ) {
    this.pool = new Pool(api.url);
    this.http = httpInput(this.pool, publishKey);
    this.invoice = invoiceMaker(shape.bytes ?? 1024);
    this.fanOut = shape.fanOut ?? 1;
  }

  static async start(api: ApiClient, publishKey: string, shape: Shape = {}): Promise<Traffic> {
    const traffic = new Traffic(api, publishKey, shape);
    traffic.sink = await (shape.sink ?? startSink)((head, body) => traffic.receive(head, body), shape.certificate);
    traffic.healthy = await traffic.addGroup('healthy', shape.tenants ?? 100, 'ok');
    return traffic;
  }

  async addGroup(name: string, size: number, reply: Reply): Promise<Group> {
    const group: Group = { reply, tenants: Array.from({ length: size }, (_, i) => `${name}-${i}`), endpointIds: [] };
    await flood(size * this.fanOut, 8, async (i) => {
      const tenant = group.tenants[i % size]!;
      const route = this.routes.push({ group, tenant, copy: Math.floor(i / size) }) - 1;
      const ordering = this.shape.subjects ? 'subject' : undefined;
      group.endpointIds[i] = (
        await this.api.createEndpoint({
          tenant_id: tenant,
          ...this.sink.endpoint(route),
          ordering,
          batch: this.shape.batch,
          filter: this.shape.filter,
          transformation: this.shape.transformation,
        })
      )?.id;
    });
    return group;
  }

  flood({ events, clients, each = 1, input = this.http, group = this.healthy }: FloodPlan): Promise<void> {
    return flood(Math.ceil(events / each), clients, () => input(this.make(each, group, performance.now())));
  }

  /** A delay counts from when its event was due, so a sender that stalls the publisher cannot hide the stall. */
  steady(perSecond: number, seconds: number, input = this.http): Promise<void> {
    return paced(perSecond * seconds, perSecond, (dueAt) => input(this.make(1, this.healthy, dueAt)));
  }

  /** For enough endpoints to cover the partitions, the event that reached it last. */
  lastArrivals(): { tenant: string; eventId: string }[] {
    const reached = this.routes.filter(({ last }) => last).slice(-32);
    const idIn = (last: string | Buffer): string =>
      typeof last === 'string' ? /^webhook-id: (\S+)/im.exec(last)![1]! : JSON.parse(String(last)).events.at(-1).id;
    return reached.map(({ tenant, last }) => ({ tenant, eventId: idIn(last!) }));
  }

  async close(): Promise<void> {
    await this.sink.close();
    await this.pool.destroy();
  }

  private make(count: number, group: Group, since: number): Outgoing[] {
    return Array.from({ length: count }, () => {
      const number = this.made++;
      if (group.reply !== 'never') {
        for (let copy = 0; copy < this.fanOut; copy++) this.tally.expect(number * this.fanOut + copy, since);
      }
      const round = Math.floor(number / group.tenants.length);
      const kind = this.shape.varied && { type: TYPES[round % TYPES.length]!, subject: `inv_${round % 1000}` };
      const tenant = group.tenants[number % group.tenants.length]!;
      const subject = this.shape.subjects ? `inv_${round % this.shape.subjects}` : undefined;
      return { tenant, subject, type: TYPES[0]!, data: this.invoice(number), ...kind };
    });
  }

  private receive(head: string, body: Buffer): Reply {
    const route = this.routes[parseInt(head.slice('POST /'.length))]!;
    if (route.group.reply === 'ok') {
      const isBatch = this.shape.batch !== undefined;
      route.last = isBatch ? body : head;
      for (const number of numbersIn(body, isBatch)) this.tally.arrived(number * this.fanOut + route.copy);
    }
    return route.group.reply;
  }
}

export interface FloodPlan {
  events: number;
  clients: number;
  /** Events in each request. */
  each?: number;
  input?: Input;
  group?: Group;
}
