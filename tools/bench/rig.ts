import { type Stack, step } from '#surehook/local';
import { createDatabase, type Env, eventually, type Install, type Json, startSurehook } from '#surehook/testing';
import { flood } from '../load/pacing';
import { type Counts, Tally } from './tally';
import { type Shape, Traffic } from './traffic';
import { canReadUsage, cpuSeconds, residentMb } from './usage';

export interface Sizes {
  events: number;
  warmUp: number;
  seconds: number;
  stored: number;
  tenants: number;
  soakMinutes: number;
  soakRate: number;
}

export type ByProgram = Record<'node' | 'postgres' | 'kafka', number>;

export interface Result extends Partial<Counts> {
  scenario: string;
  /** The forwarder's rate and the share of it, where the two loads are comparable. */
  ceiling?: number;
  share?: number;
  /** For each delivery, until the delivery log has caught up. */
  cpu_us?: ByProgram;
  peak_rss_mb?: number;
  /** From the last arrival until the delivery log shows it. */
  log_trail_ms?: number;
  details?: Record<string, unknown>;
}

export interface Context {
  stack: Stack;
  sizes: Sizes;
  /** `SUREHOOK_PROCESSES` */
  processes: string;
}

export type Setup = Shape & { env?: Env; services?: string[] };

/** A fresh `serve all` with default settings, and warmed-up traffic for it. */
export class Rig {
  private constructor(
    private readonly stack: Stack,
    readonly install: Install,
    readonly traffic: Traffic,
  ) {}

  static async run<T>(context: Context, setup: Setup, use: (rig: Rig) => Promise<T>): Promise<T> {
    const { stack, sizes, processes } = context;
    const env = {
      SUREHOOK_KAFKA_PARTITIONS: undefined,
      SUREHOOK_KAFKA_SESSION_TIMEOUT: undefined,
      SUREHOOK_PROCESSES: processes,
      ...setup.env,
    };
    const database = await createDatabase(stack.databaseUrl);
    const install = await startSurehook({ database, brokers: stack.brokers, env, services: setup.services });
    let traffic: Traffic | undefined;
    try {
      const { key } = await install.api.ok('POST', '/v1/keys', { role: 'publish' });
      traffic = await step('  creating endpoints', () => Traffic.start(install.api, key, setup));
      const rig = new Rig(stack, install, traffic);
      const weight = (setup.fanOut ?? 1) * (setup.bytes ? 10 : 1);
      await rig.prepare('warming up', () => rig.traffic.flood({ events: sizes.warmUp / weight, clients: 32 }));
      // A checkpoint that an earlier scenario made due is not this one's cost.
      await install.sql('CHECKPOINT');
      return await use(rig);
    } catch (error) {
      console.error(install.logs.slice(-4000));
      throw error;
    } finally {
      await install.stop();
      await traffic?.close();
    }
  }

  get pid(): number {
    return this.install.processes[0]!.pid;
  }

  cpuSeconds(): ByProgram {
    const [postgres, kafka] = this.stack.servers.map((server) => cpuSeconds(server.pid));
    const node = this.install.processes.reduce((sum, { pid }) => sum + cpuSeconds(pid), 0);
    return { node, postgres: postgres ?? NaN, kafka: kafka ?? NaN };
  }

  /** Load whose speed is not reported. A loss in it still fails the run. */
  async prepare(name: string, load: () => Promise<unknown>): Promise<void> {
    const { missing } = await this.measure(name, load);
    if (missing) throw new Error(`${missing} deliveries never arrived while ${name}`);
  }

  async measure(scenario: string, load: () => Promise<unknown>): Promise<Result> {
    const before = this.cpuSeconds();
    const tally = await count(scenario, this.traffic, load);
    const counts = tally.counts();
    if (counts.missing > 0) return { scenario, ...counts };
    await this.logCaughtUp();
    const log_trail_ms = Math.round(performance.now() - tally.lastArrivalAt);
    const usage = canReadUsage && {
      cpu_us: spent(before, this.cpuSeconds(), 1e6 / counts.delivered),
      peak_rss_mb: residentMb(this.pid, 'VmHWM'),
    };
    return { scenario, ...counts, log_trail_ms, ...usage };
  }

  private async logCaughtUp(): Promise<void> {
    const isLogged = async (tenant: string, eventId: string): Promise<boolean> => {
      const deliveries = await this.install.api.list(`/v1/events/${eventId}/deliveries`, { tenant_id: tenant });
      return deliveries.every(({ status }: Json) => status === 'succeeded');
    };
    const checks = this.traffic.lastArrivals();
    // Few at a time: more pollers would slow the very work that they wait for.
    await flood(checks.length, 4, (i) => eventually(() => isLogged(checks[i]!.tenant, checks[i]!.eventId), 600_000));
  }
}

/** Applies a load, and waits for all that it owes. */
export async function count(name: string, traffic: Traffic, load: () => Promise<unknown>): Promise<Tally> {
  const tally = (traffic.tally = new Tally());
  await step(
    `  ${name}`,
    () => load().then(() => tally.settle()),
    () => `${tally.delivered} delivered`,
  );
  return tally;
}

export function spent(before: ByProgram, after: ByProgram, scale: number): ByProgram {
  const of = (program: keyof ByProgram): number => Math.round((after[program] - before[program]) * scale * 10) / 10;
  return { node: of('node'), postgres: of('postgres'), kafka: of('kafka') };
}
