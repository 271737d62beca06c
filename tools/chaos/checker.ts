import { createHash } from 'node:crypto';
import type { Outgoing } from '../load/input';

export interface Subscriber {
  name: string;
  tenant: string;
  wants(type: string): boolean;
}

interface Entry {
  event: Outgoing;
  /** Of the first body seen with this id, by a receiver or in the feed. */
  bodyHash?: string;
  inFeed?: true;
  takenBy: Subscriber[];
}

/** The checker. It knows only what producers sent, receivers took and the events API gave: none of Surehook's tables. */
export class Checker {
  readonly subscribers: Subscriber[] = [];
  duplicates = 0;
  taken = 0;
  inFeed = 0;
  rolledBack = 0;
  private readonly entries = new Map<string, Entry>();
  private readonly lastSequence = new Map<string, number>();
  private readonly seen: string[] = [];

  get events(): number {
    return this.entries.size;
  }

  /** Producers try again until they are acknowledged, so an event is owed from its first sending. */
  sent(event: Outgoing): void {
    this.entries.set(event.id!, { event, takenBy: [] });
  }

  violation(what: string): void {
    this.seen.push(what);
  }

  /** A request that reached a receiver; it is `taken` if the receiver answered 2xx. */
  received(subscriber: Subscriber, id: string, body: string, taken: boolean): void {
    const entry = this.witness(id, body, subscriber.name);
    if (!entry) return;
    if (!isOwed(entry, subscriber)) return this.violation(`${id} reached ${subscriber.name}, which did not subscribe`);
    if (!taken) return;
    if (entry.takenBy.includes(subscriber)) return void this.duplicates++;
    entry.takenBy.push(subscriber);
    this.taken++;
  }

  read(tenant: string, event: { id: string; sequence: number }): void {
    const last = this.lastSequence.get(tenant) ?? 0;
    if (event.sequence !== last + 1) this.violation(`The feed of ${tenant} went from ${last} to ${event.sequence}`);
    this.lastSequence.set(tenant, event.sequence);
    // The run's data has nothing that parsing would change, so this gives back the bytes.
    const entry = this.witness(event.id, JSON.stringify(event), `the feed of ${tenant}`);
    if (entry?.inFeed) this.violation(`${event.id} is in the feed twice`);
    else if (entry) this.inFeed++;
    if (entry) entry.inFeed = true;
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
      ...(entry.inFeed ? [] : [`${id} is not in the feed`]),
      ...this.subscribers
        .filter((to) => isOwed(entry, to) && !entry.takenBy.includes(to))
        .map((to) => `${id} never reached ${to.name}`),
    ]);
    return [...this.seen, ...lacking];
  }

  private witness(id: string, body: string, where: string): Entry | undefined {
    const entry = this.entries.get(id);
    if (!entry) return void this.violation(`${id} was never committed, yet reached ${where}`);
    const hash = createHash('md5').update(body).digest('base64');
    if ((entry.bodyHash ??= hash) !== hash) this.violation(`${id} had another body at ${where}`);
    if (!body.endsWith(`"data":${entry.event.data}}`)) this.violation(`${id} had other data at ${where}`);
    return entry;
  }
}

function isOwed({ event }: Entry, subscriber: Subscriber): boolean {
  return subscriber.tenant === event.tenant && subscriber.wants(event.type);
}
