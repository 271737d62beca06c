import { createHash } from 'node:crypto';
import type { Outgoing } from '../load/input';
import { ArrivalOrder } from './arrival-order';

export interface Subscriber {
  id: string;
  name: string;
  tenant: string;
  wants(event: Outgoing): boolean;
  ordering?: 'subject' | 'endpoint';
  /** Postgres has lost this endpoint, so it is owed nothing more. */
  lost?: true;
  /** How many events had been sent when it was made. It is owed none of those. */
  madeAfter?: number;
}

/** What Postgres itself lost in an asynchronous failover or a restore. */
export interface Loss {
  /** `hash` is the MD5 of the body, in hex. An event that is accepted again gets another body. */
  events: { id: string; hash: string }[];
  endpoints: string[];
  /** The ids of the events that nothing will bring back unless their producers send them again. */
  toSendAgain: string[];
}

interface Entry {
  event: Outgoing;
  /** How many events had been sent before it. */
  place: number;
  /** Of the first body seen with this id, by a receiver or in the feed. */
  bodyHash?: string;
  /** Where the feed's reader saw it. */
  sequence?: number;
  takenBy: Subscriber[];
}

/** It knows only what producers sent, receivers took and the events API gave, and what Postgres is known to have lost. */
export class Checker {
  readonly subscribers: Subscriber[] = [];
  duplicates = 0;
  taken = 0;
  inFeed = 0;
  rolledBack = 0;
  private readonly entries = new Map<string, Entry>();
  private readonly lastRead = new Map<string, { sequence: number; hash: string }>();
  /** For a reader that has started over: how far it had read. Retention may have removed any of those events since. */
  private readonly readBefore = new Map<string, number>();
  private readonly lostBodies = new Set<string>();
  private readonly order = new ArrivalOrder();
  private readonly seen: string[] = [];

  /** `expires`: retention removes events during the run. */
  constructor(private readonly expires = false) {}

  get events(): number {
    return this.entries.size;
  }

  get lostByPostgres(): number {
    return this.lostBodies.size;
  }

  /** Producers try again until they are acknowledged, so an event is owed from its first sending. */
  sent(event: Outgoing): void {
    const place = this.entries.get(event.id!)?.place ?? this.events;
    this.entries.set(event.id!, { event, place, takenBy: [] });
  }

  subscribe(subscriber: Subscriber): void {
    this.subscribers.push(Object.assign(subscriber, { madeAfter: this.events }));
  }

  violation(what: string): void {
    this.seen.push(what);
  }

  /**
   * Forgets that these events were accepted, and gives those that must be sent again. Each is then owed afresh: its
   * lost body may still be on its way to a subscriber or a reader, but counts for nothing.
   */
  lose({ events, endpoints, toSendAgain }: Loss): Outgoing[] {
    for (const subscriber of this.subscribers) if (endpoints.includes(subscriber.id)) subscriber.lost = true;
    for (const { id, hash } of events) {
      // Surehook's own notices are events too.
      const entry = this.entries.get(id);
      if (!entry) continue;
      if (entry.bodyHash && entry.bodyHash !== hash) this.violation(`${id} had another body in Postgres`);
      this.lostBodies.add(hash);
      this.taken -= entry.takenBy.length;
      if (entry.sequence) this.inFeed--;
      this.sent(entry.event);
    }
    return toSendAgain.flatMap((id) => this.entries.get(id)?.event ?? []);
  }

  /** A request that reached a receiver; it is `taken` if the receiver answered 2xx. */
  received(subscriber: Subscriber, id: string, body: string, taken: boolean): void {
    const { name, tenant } = subscriber;
    const sent = this.entries.get(id);
    if (sent && sent.event.tenant !== tenant) return this.violation(`${id} of ${sent.event.tenant} reached ${name}`);
    if (sent && !isWanted(sent, subscriber)) return this.violation(`${id} reached ${name}, which did not subscribe`);
    const entry = this.witness(id, body, name);
    if (!entry) return;
    if (subscriber.lost) return this.violation(`${id} reached ${name}, which no longer exists`);
    if (!taken) return;
    if (entry.takenBy.includes(subscriber)) return void this.duplicates++;
    entry.takenBy.push(subscriber);
    this.taken++;
    const line = subscriber.ordering === 'subject' ? entry.event.subject : subscriber.ordering;
    if (line) this.order.note(`${name} (${line})`, { id, sequence: JSON.parse(body).sequence, hash: hashOf(body) });
  }

  read(tenant: string, event: { id: string; sequence: number }): void {
    const { id, sequence } = event;
    // The run's data has nothing that parsing would change, so this gives back the bytes.
    const body = JSON.stringify(event);
    const last = this.lastRead.get(tenant)?.sequence ?? 0;
    const skipsOnlyRead = sequence > last && sequence - 1 <= (this.readBefore.get(tenant) ?? 0);
    if (sequence !== last + 1 && !skipsOnlyRead)
      this.violation(`The feed of ${tenant} went from ${last} to ${sequence}`);
    this.lastRead.set(tenant, { sequence, hash: hashOf(body) });
    const entry = this.witness(id, body, `the feed of ${tenant}`);
    if (!entry) return;
    if (entry.event.tenant !== tenant) this.violation(`${id} of ${entry.event.tenant} is in the feed of ${tenant}`);
    if (entry.sequence === undefined) this.inFeed++;
    if ((entry.sequence ??= sequence) !== sequence) this.violation(`${id} is in the feed twice`);
  }

  /** A reader's cursor was refused, and it reads the feed again from the start. */
  startedOver(tenant: string): void {
    const last = this.lastRead.get(tenant);
    const readBefore = this.readBefore.get(tenant) ?? 0;
    if (last && last.sequence >= readBefore && !this.lostBodies.has(last.hash)) {
      this.violation(`The feed of ${tenant} refused a cursor at ${last.sequence}, which Postgres had kept`);
    }
    if (this.expires) this.readBefore.set(tenant, Math.max(readBefore, last?.sequence ?? 0));
    this.lastRead.delete(tenant);
  }

  /** How many deliveries the events sent so far are owed. */
  owed(): number {
    let owed = 0;
    for (const entry of this.entries.values()) owed += this.subscribers.filter((to) => isOwed(entry, to)).length;
    return owed;
  }

  /** All that went wrong on the way, and all that is still missing. */
  violations(): string[] {
    const lacking = [...this.entries].flatMap(([id, entry]) => [
      ...(entry.sequence ? [] : [`${id} is not in the feed`]),
      ...this.subscribers
        .filter((to) => isOwed(entry, to) && !entry.takenBy.includes(to))
        .map((to) => `${id} never reached ${to.name}`),
    ]);
    return [...this.seen, ...this.order.violations(this.lostBodies), ...lacking];
  }

  /** Checks a body against what was sent. Gives its event, unless there is none or Postgres has lost this body. */
  private witness(id: string, body: string, where: string): Entry | undefined {
    const entry = this.entries.get(id);
    if (!entry) return void this.violation(`${id} was never committed, yet reached ${where}`);
    const hash = hashOf(body);
    if (this.lostBodies.has(hash)) return undefined;
    if ((entry.bodyHash ??= hash) !== hash) this.violation(`${id} had another body at ${where}`);
    if (!body.endsWith(`"data":${entry.event.data}}`)) this.violation(`${id} had other data at ${where}`);
    return entry;
  }
}

function isOwed(entry: Entry, subscriber: Subscriber): boolean {
  return !subscriber.lost && subscriber.tenant === entry.event.tenant && isWanted(entry, subscriber);
}

function isWanted({ event, place }: Entry, { wants, madeAfter = 0 }: Subscriber): boolean {
  return place >= madeAfter && wants(event);
}

export function hashOf(body: string): string {
  return createHash('md5').update(body).digest('hex');
}
