import { eventually } from '#surehook/testing';
import type { Input, Outgoing } from '../load/input';
import { paced } from '../load/pacing';
import type { Checker } from './checker';
import type { Random } from './random';

const GROUP_SIZE = 10;
const BATCH_LIMIT = 1000;
const SUBJECTS = 3;
const PATIENCE_MS = 300_000;
const WEIGHTS = { 'order.created': 43, 'invoice.paid': 5, 'report.ready': 1, 'refund.issued': 1 };
const TYPES = Object.entries(WEIGHTS).flatMap(([type, weight]) => Array<string>(weight).fill(type));

export type WaysIn = Record<'http' | 'kafka' | 'outbox' | 'rollBack', Input>;

/** Careful applications: each sends again, with the same ids, until it is acknowledged. */
export class Producers {
  private made = 0;

  constructor(
    private readonly ways: WaysIn,
    private readonly tenants: string[],
    private readonly checker: Checker,
    private readonly random: Random,
  ) {}

  /** Sends about that many events, spread evenly over that time and at random over the ways in. */
  send(events: number, seconds: number): Promise<void> {
    const groups = Math.ceil(events / GROUP_SIZE);
    return paced(groups, groups / seconds, () => this.sendGroup());
  }

  /** Sends a tenant three events of each type, in one batch. */
  sendEachType(tenant: string): Promise<void> {
    const events = Object.keys(WEIGHTS).flatMap((type) =>
      [1, 2, 3].map((n) => ({ id: `${tenant}-${type.replace('.', '-')}-${n}`, tenant, type, data: `{"n":${n}}` })),
    );
    events.forEach((event) => this.checker.sent(event));
    return insist(this.ways.http, events);
  }

  async sendAgain(events: Outgoing[]): Promise<void> {
    for (let at = 0; at < events.length; at += BATCH_LIMIT)
      await insist(this.ways.http, events.slice(at, at + BATCH_LIMIT));
  }

  private sendGroup(): Promise<unknown> {
    const way = this.random.pick(['single', 'batch', 'kafka', 'kafka', 'outbox', 'outbox'] as const);
    const events = this.make(way, GROUP_SIZE);
    events.forEach((event) => this.checker.sent(event));
    if (way === 'single') return Promise.all(events.map((event) => insist(this.ways.http, [event])));
    if (way === 'batch') return insist(this.ways.http, events);
    if (way === 'kafka') return insist(this.ways.kafka, events);
    this.checker.rolledBack++;
    return Promise.all([insist(this.ways.outbox, events), insist(this.ways.rollBack, this.make('rolled-back', 1))]);
  }

  private make(label: string, count: number): Outgoing[] {
    return Array.from({ length: count }, () => ({
      id: `${label}-${++this.made}`,
      tenant: this.random.pick(this.tenants),
      type: this.random.pick(TYPES),
      subject: `subject-${this.made % SUBJECTS}`,
      data: `{"n":${this.made},"note":"café ☕"}`,
    }));
  }
}

function insist(input: Input, events: Outgoing[]): Promise<void> {
  return eventually(() => input(events), PATIENCE_MS);
}
