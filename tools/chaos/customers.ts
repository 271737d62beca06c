import type { KafkaClient } from '#surehook/kafka';
import type { ApiClient } from '#surehook/testing';
import type { Checker, Loss } from './checker';
import { Producers, type WaysIn } from './producers';
import { Random } from './random';
import { Receivers } from './receivers';
import { tailFeed } from './tail-feed';
import { type Temper, TEMPERS } from './tempers';

const FOUNDERS = Array.from({ length: 8 }, (_, i) => `tenant-${i + 1}`);
const FOUNDERS_POLL_MS = 500;
/** A long run gains dozens of tenants, whose readers must not become its main load. */
const NEWCOMERS_POLL_MS = 3000;

/** Everybody around Surehook: the tenants with their receivers and readers, and the applications that publish. */
export class Customers {
  readonly receivers: Receivers;
  /** They publish for the tenants that are there from the start. */
  readonly producers: Producers;
  private readonly stopped = new AbortController();
  private readonly tails: Promise<void>[] = [];
  private tenants = 0;

  constructor(
    private readonly api: ApiClient,
    ways: WaysIn,
    private readonly checker: Checker,
    seed: number,
  ) {
    this.producers = new Producers(ways, FOUNDERS, checker, new Random(`${seed}/events`));
    this.receivers = new Receivers(checker, new Random(`${seed}/receivers`));
  }

  async start(kafka: KafkaClient, brokers: string[], tempers: Record<string, Temper>): Promise<void> {
    await this.receivers.listen(kafka, brokers);
    for (const tenant of FOUNDERS) await this.subscribe(tenant, FOUNDERS_POLL_MS, tempers);
  }

  /** More endpoints for the tenants that are there from the start. No event may be on its way in. */
  async addEndpoints(tempers: Record<string, Temper>): Promise<void> {
    for (const tenant of FOUNDERS) await this.receivers.register(this.api, tenant, tempers);
  }

  /** One more tenant, which takes the next numbers for its endpoints and its feed, and has an event for each. */
  async addTenant(): Promise<void> {
    const tenant = `tenant-${this.tenants + 1}`;
    await this.subscribe(tenant, NEWCOMERS_POLL_MS, TEMPERS);
    await this.producers.sendEachType(tenant);
  }

  /** Tells the checker what Postgres has lost. Gives a function that publishes those events again, and no others. */
  suffer(loss: Loss): () => Promise<void> {
    const lost = this.checker.lose(loss);
    return () => this.producers.sendAgain(lost);
  }

  async stop(): Promise<void> {
    this.stopped.abort();
    await Promise.all(this.tails);
    await this.receivers.close();
  }

  private async subscribe(tenant: string, pollMs: number, tempers: Record<string, Temper>): Promise<void> {
    this.tenants++;
    await this.receivers.register(this.api, tenant, tempers);
    this.tails.push(tailFeed(this.api, tenant, this.checker, { pollMs, stopped: this.stopped.signal }));
  }
}
