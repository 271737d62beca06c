import { setTimeout as delay } from 'node:timers/promises';
import { eventually, type Json } from '#surehook/testing';
import { flood } from '../load/pacing';
import { type Context, type Result, Rig } from './rig';
import { type Reply, startSink } from './sink';

const ENDPOINTS = 100;
const BURST_EVENTS = 1000;
const QUIET_PER_SECOND = 20;
const LARGE = 'x'.repeat(640 * 1024);
const PATIENCE_MS = 600_000;

/** Tenants that take all they can get. Their requests are counted, and not timed. */
class Noise {
  requests = 0;
  readonly endpoints: Json[] = [];

  constructor(
    readonly rig: Rig,
    readonly tenants: string[],
  ) {}

  publish(events: number, data: unknown = {}): Promise<void> {
    return flood(this.tenants.length, 4, async (i) => {
      const event = { tenant_id: this.tenants[i], type: 'invoice.paid', data };
      await this.rig.install.api.ok('POST', '/v1/events/batch', { events: Array(events).fill(event) });
    });
  }

  replayAll(): Promise<void> {
    return flood(this.endpoints.length, 4, (i) =>
      this.rig.install.api.ok('POST', '/v1/replays', { endpoint_id: this.endpoints[i].id, include: 'all' }),
    );
  }

  async received(requests: number): Promise<void> {
    await eventually(() => this.requests >= requests, PATIENCE_MS);
  }
}

interface Case {
  name: string;
  tenants: number;
  reply: Reply;
  prepare?(noise: Noise): Promise<unknown>;
  /** The quiet tenants are timed for as long as this takes. */
  disturb(noise: Noise, seconds: number): Promise<unknown>;
}

const burst = (noise: Noise): Promise<void> =>
  noise.publish(BURST_EVENTS).then(() => noise.received(BURST_EVENTS * ENDPOINTS));

const CASES = {
  'hanging-large': {
    name: 'beside large hanging',
    tenants: 1,
    reply: 'never',
    disturb: (noise, seconds) => noise.publish(1, { text: LARGE }).then(() => delay(seconds * 1000)),
  },
  'hanging-tenants': {
    name: 'beside 2,100 hanging',
    tenants: 21,
    reply: 'never',
    disturb: (noise, seconds) => noise.publish(20).then(() => delay(seconds * 1000)),
  },
  burst: { name: 'beside a burst', tenants: 1, reply: 'ok', disturb: burst },
  'bulk-replay': {
    name: 'beside a bulk replay',
    tenants: 1,
    reply: 'ok',
    prepare: burst,
    disturb: (noise) => noise.replayAll().then(() => noise.received(2 * BURST_EVENTS * ENDPOINTS)),
  },
} satisfies Record<string, Case>;

/** Times the events of quiet tenants, from before the others begin until they are done. */
async function beside(rig: Rig, { name, tenants, reply, prepare, disturb }: Case, seconds: number): Promise<Result> {
  const noise = new Noise(
    rig,
    Array.from({ length: tenants }, (_, i) => `noisy-${i}`),
  );
  const sink = await startSink(() => (noise.requests++, reply));
  try {
    await flood(tenants * ENDPOINTS, 8, async (i) => {
      const endpoint = { tenant_id: noise.tenants[i % tenants], ...sink.endpoint(i), timeout: '5m' };
      noise.endpoints.push(await rig.install.api.createEndpoint(endpoint));
    });
    await prepare?.(noise);
    const [before, beganAt] = [noise.requests, performance.now()];
    let endedAt = 0;
    const quietly = async (): Promise<void> => {
      while (!endedAt) await rig.traffic.steady(QUIET_PER_SECOND, 1);
    };
    const noisily = (): Promise<unknown> => disturb(noise, seconds).finally(() => (endedAt = performance.now()));
    const result = await rig.measure(name, () => Promise.all([quietly(), noisily()]));
    const noisy_requests = noise.requests - before;
    const details = {
      slowest_ms: rig.traffic.tally.slowestMs,
      noisy_requests,
      noisy_per_second: Math.round((noisy_requests / (endedAt - beganAt)) * 1000),
    };
    // The CPU was mostly spent on deliveries that the result does not count.
    return { ...result, cpu_us: undefined, details };
  } finally {
    sink.close();
  }
}

export const NEIGHBOURS = Object.fromEntries(
  Object.entries(CASES).map(([scenario, noisy]) => [
    scenario,
    (context: Context) => Rig.run(context, {}, async (rig) => [await beside(rig, noisy, context.sizes.seconds)]),
  ]),
);
