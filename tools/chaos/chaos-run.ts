import { setTimeout as delay } from 'node:timers/promises';
import { Pool } from 'undici';
import { step } from '#surehook/local';
import { eventually, type Json } from '#surehook/testing';
import { httpInput } from '../load/http-input';
import { kafkaInput } from '../load/kafka-input';
import { flood } from '../load/pacing';
import { Checker } from './checker';
import { Customers } from './customers';
import { FAULT_KINDS, planFaults, prepareFault } from './faults';
import { Random } from './random';
import { LATER_TEMPERS, PLAIN_TEMPERS, TEMPERS } from './tempers';
import { startWorld, type World, type WorldOptions } from './world';

const ROUND_SECONDS = 4;
const REPLAYS_AT_ONCE = 8;
const AUDITED_BY_API = 10_000;
/** How long Surehook may go without progress before what is missing counts as lost. */
const PATIENCE_MS = 180_000;

export interface Verdict {
  events: number;
  rolled_back: number;
  /** Accepted events that Postgres lost, and that were then accepted again. */
  lost_by_postgres: number;
  deliveries: number;
  duplicates: number;
  /** Deliveries. */
  removed_by_retention: number;
  replayed_dead_letters: number;
  audit: Json;
  violations: string[];
}

export class ChaosRun {
  private readonly checker: Checker;
  private readonly customers: Customers;
  private readonly pool: Pool;
  private readonly crashes = new Set<string>();
  private replayed = 0;
  private replayedAt = Date.now();

  private constructor(
    private readonly world: World,
    private readonly seed: number,
    private readonly retention?: number,
  ) {
    this.checker = new Checker(retention !== undefined);
    const { install, outbox, kafkaClient } = world;
    this.pool = new Pool(install.url, { connections: 256 });
    const [http, kafka] = [httpInput(this.pool, install.adminKey), kafkaInput(kafkaClient, install.prefix)];
    const ways = { http, kafka, outbox: outbox.commit, rollBack: outbox.rollBack };
    this.customers = new Customers(install.api, ways, this.checker, seed);
  }

  static async start(seed: number, options: WorldOptions): Promise<ChaosRun> {
    const world = await startWorld(options);
    const run = new ChaosRun(world, seed, options.retention);
    const tempers = options.upgrade ? PLAIN_TEMPERS : TEMPERS;
    // The API's description is today's.
    world.install.api.isStrict &&= !options.upgrade;
    await run.customers.start(world.kafkaClient, world.kafka.brokers.split(','), tempers);
    return run;
  }

  /** Migrates, and then restarts one process after another as this checkout, each step during its share of the events. */
  async upgrade(eventsAStep: number): Promise<void> {
    const { install } = this.world;
    const during = (work: Promise<unknown>): Promise<unknown> =>
      Promise.all([work, this.customers.producers.send(eventsAStep, ROUND_SECONDS)]);
    await during(Promise.resolve());
    install.checkout = undefined;
    await during(install.spawn('migrate').succeeded());
    for (const copy of new Random(`${this.seed}/upgrade`).shuffled(install.processes)) {
      copy.checkout = undefined;
      await during(copy.restart('terminate'));
      this.restartCrashed();
      process.stderr.write(`Upgraded ${copy.name}; ${this.progress()}\n`);
    }
    await eventually(() => this.checker.inFeed === this.checker.events, PATIENCE_MS);
    await this.customers.addEndpoints(LATER_TEMPERS);
  }

  /** Each fault strikes during its share of the events. The next does not wait for Surehook to recover. */
  async inject(faults: number, events: number, kinds = FAULT_KINDS): Promise<void> {
    const random = new Random(`${this.seed}/faults`);
    for (const [index, kind] of planFaults(faults, kinds, random).entries()) {
      const fault = await prepareFault(kind, this.world);
      const strike = delay(random.between(200, 1500)).then(() => fault(this.world, random, this.customers));
      const [hit] = await Promise.all([strike, this.customers.producers.send(events / faults, ROUND_SECONDS)]);
      this.restartCrashed();
      process.stderr.write(`Fault ${index + 1} of ${faults}: ${kind}, ${hit}; ${this.progress()}\n`);
      await this.keepDeadLetters();
    }
  }

  /** Loses one event inside Surehook, by cancelling its delivery behind the checker's back. */
  async plantLoss(): Promise<void> {
    const { api } = this.world.install;
    const { id, tenant } = this.customers.receivers.endpoints[0]!;
    await eventually(() => api.ok('POST', `/v1/endpoints/${id}/pause`, {}));
    const event = { id: 'planted', type: 'order.created' };
    this.checker.sent({ ...event, tenant, data: '{}' });
    await api.publish({ ...event, tenant_id: tenant, data: {} });
    const delivery = async (): Promise<Json> =>
      (await api.list('/v1/events/planted/deliveries', { tenant_id: tenant }))[0];
    await api.ok('POST', `/v1/deliveries/${(await delivery()).id}/cancel`, {});
    await eventually(async () => (await delivery()).status === 'cancelled');
    await api.ok('POST', `/v1/endpoints/${id}/enable`, {});
  }

  /** Lets Surehook finish by itself, mends the receivers, replays the dead letters, and checks everything. */
  async judge(): Promise<Verdict> {
    this.customers.receivers.hurried = true;
    let audit = await this.settle('Waiting for Surehook to finish');
    this.customers.receivers.mended = true;
    if (audit?.dead > 0) {
      await this.replayDeadLetters();
      audit = await this.settle('Replaying the dead letters');
    }
    const { events, taken, duplicates, rolledBack, lostByPostgres } = this.checker;
    const violations = this.checker.violations();
    const owed = this.checker.owed();
    // The audit cannot count what retention has removed.
    const removed = this.retention ? Math.max(0, owed - audit?.owed) : 0;
    if (audit?.owed !== owed - removed || audit.succeeded !== taken - removed || audit.missing > 0) {
      violations.push(`Receivers took ${taken} of ${owed} deliveries, but the audit says ${JSON.stringify(audit)}`);
    }
    for (const copy of this.world.install.processes) await copy.ready().catch((error) => violations.push(`${error}`));
    const counts = { events, rolled_back: rolledBack, lost_by_postgres: lostByPostgres, deliveries: taken, duplicates };
    return { ...counts, removed_by_retention: removed, replayed_dead_letters: this.replayed, audit, violations };
  }

  async stop(): Promise<void> {
    // The topic's reader leaves its group while the brokers are still up.
    await this.customers.stop().finally(() => Promise.all([this.pool.destroy(), this.world.stop()]));
  }

  /** The audit only says when to look; the checker says whether anything is lost. */
  private settle(name: string): Promise<Json> {
    const wait = async (): Promise<Json> => {
      for (let last = '', taken = this.checker.taken, changedAt = Date.now(); ; await delay(1000)) {
        this.restartCrashed();
        await this.keepDeadLetters();
        // An audit is costly, and cannot be the last while webhooks still arrive.
        if (taken !== (taken = this.checker.taken)) continue;
        const wasAllRead = this.checker.inFeed === this.checker.events;
        const audit = await this.audit();
        // A record in a topic has succeeded before its reader has it.
        const isLast = this.retention && this.customers.receivers.mended;
        const wasAllTaken = this.checker.taken >= (isLast ? this.checker.owed() : audit?.succeeded);
        if (wasAllRead && wasAllTaken && audit.pending === 0 && audit.missing === 0) return audit;
        if (last !== (last = this.progress() + JSON.stringify(audit))) changedAt = Date.now();
        if (Date.now() - changedAt > PATIENCE_MS) return audit;
      }
    };
    return step(name, wait, () => this.progress());
  }

  /** Undefined if it fails. A small run asks the API, since starting the command would cost more than the audit. */
  private async audit(): Promise<Json> {
    const { install } = this.world;
    if (this.checker.events <= AUDITED_BY_API) return install.api.ok('GET', '/v1/audit').catch(() => undefined);
    const { stdout } = await install.cli('audit', '--json');
    return stdout ? JSON.parse(stdout) : undefined;
  }

  /** Retention would rightly remove a dead letter that nobody replays. One that fails again outlives its period. */
  private async keepDeadLetters(): Promise<void> {
    if (this.retention && Date.now() - this.replayedAt > (this.retention * 1000) / 2) await this.startReplays();
  }

  private async startReplays(): Promise<void> {
    this.replayedAt = Date.now();
    const endpoints = this.customers.receivers.endpoints.filter(({ lost }) => !lost);
    const replay = (at: number): Promise<Json> =>
      this.world.install.api.ok('POST', '/v1/replays', { endpoint_id: endpoints[at]!.id, include: 'dead' });
    await flood(endpoints.length, REPLAYS_AT_ONCE, (at) => eventually(() => replay(at), PATIENCE_MS));
  }

  private async replayDeadLetters(): Promise<void> {
    const { api } = this.world.install;
    await this.startReplays();
    const replays = await eventually(async () => {
      const all = await api.list('/v1/replays');
      return all.every(({ status }) => status !== 'running') && all;
    }, 10 * PATIENCE_MS);
    this.replayed = (replays as Json[]).reduce((sum, { total }) => sum + total, 0);
  }

  /** As a supervisor would. No fault may end a service, not even one that is starting. */
  private restartCrashed(): void {
    for (const copy of this.world.install.processes.filter(({ running }) => !running)) {
      this.checker.violation(`${copy.name} exited by itself:\n${copy.logs.slice(-1500)}`);
      copy.spawn();
    }
    // Its own supervisor restarts one of several processes. The faults end those by a signal, which leaves no exit code.
    for (const copy of this.world.install.processes) {
      for (const [line] of copy.logs.matchAll(/^.*"code":\d+,.*a process ended.*$/gm)) {
        if (!this.crashes.has(line)) this.checker.violation(`a process of ${copy.name} exited by itself: ${line}`);
        this.crashes.add(line);
      }
    }
  }

  private progress(): string {
    return `${this.checker.events} events, ${this.checker.inFeed} in the feed, ${this.checker.taken} deliveries`;
  }
}
