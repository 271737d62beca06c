import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { SERVICES } from '#surehook/domain';
import { WITH_ROUTES } from '#surehook/runtime';
import fc from 'fast-check';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { MergedMetrics } from './merged-metrics';
import { planProcesses } from './plan';
import { cpuLimit, processCount } from './process-count';
import { restartDelayMs } from './supervise';

describe('the plan', () => {
  const API = 'control ingest history recovery';
  const FIRST = 'control ingest relay scheduler history recovery';

  it.each([
    [2, [FIRST, 'delivery']],
    [3, [FIRST, 'delivery', 'delivery']],
    [4, [FIRST, API, 'delivery', 'delivery']],
    [8, [API, 'relay scheduler', API, API, ...Array(4).fill('delivery')]],
  ])('divides all the services among %i processes', (count, expected) => {
    expect(planProcesses([...SERVICES], count).map(({ services }) => services.join(' '))).toEqual(expected);
  });

  it('runs every service, with one owner of its upkeep, one relay, and every route wherever it listens', () => {
    const chosen = fc.subarray([...SERVICES], { minLength: 1 });
    const holds = fc.property(chosen, fc.integer({ min: 1, max: 64 }), (services, count) => {
      const parts = planProcesses(services, count);
      const running = (name) => parts.filter((part) => part.services.includes(name));
      expect(parts).toHaveLength(services.join() === 'relay' ? 1 : count);
      expect(new Set(parts.flatMap((part) => part.services))).toEqual(new Set(services));
      expect(running('relay').length).toBeLessThanOrEqual(1);
      for (const name of services) expect(running(name).filter((part) => part.ownsUpkeep)).toHaveLength(1);
      // The first one migrates, and answers the probes while it waits for Postgres.
      expect(parts[0].listens).toBe(true);
      const routed = services.filter((name) => WITH_ROUTES.includes(name));
      for (const name of routed) expect(running(name)).toEqual(parts.filter((part) => part.listens));
    });
    fc.assert(holds, { seed: 1, numRuns: 1000 });
  });
});

describe('`auto`', () => {
  it.each([
    [2, 8e9, 2],
    [0.25, 8e9, 1],
    [1.5, 8e9, 2],
    [16, 2 ** 30, 3],
    [4, 200e6, 1],
    [96, 512e9, 16],
  ])('on %d cores and %d bytes gives %i', (cores, memoryBytes, expected) => {
    expect(processCount('auto', () => ({ cores, memoryBytes }))).toBe(expected);
  });

  const v1 = (group, quota) => ({
    [`cpu,cpuacct/${group}/cpu.cfs_quota_us`]: `${quota}\n`,
    [`cpu,cpuacct/${group}/cpu.cfs_period_us`]: '100000\n',
  });
  it.each([
    ['a container', '0::/\n', { 'cpu.max': '250000 100000\n' }, 2.5],
    ['no limit', '0::/\n', { 'cpu.max': 'max 100000\n' }, Infinity],
    ['a limit further up', '0::/a/b\n', { 'a/cpu.max': '50000 50000\n', 'a/b/cpu.max': '400000 100000\n' }, 1],
    ['a container under version 1', '3:cpuset:/x\n2:cpu,cpuacct:/docker/x\n0::/\n', v1('', 200_000), 2],
    ['no limit under version 1', '2:cpu,cpuacct:/a\n', v1('a', -1), Infinity],
    ['no control groups', '', {}, Infinity],
  ])('reads the CPU limit of %s', (_, groups, files, expected) => {
    const root = mkdtempSync(join(tmpdir(), 'surehook-cgroup-'));
    const write = (path, text) => {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    };
    write('proc/self/cgroup', groups);
    for (const [path, text] of Object.entries(files)) write(`sys/fs/cgroup/${path}`, text);
    const limit = cpuLimit(root);
    rmSync(root, { recursive: true });
    expect(limit).toBe(expected);
  });
});

it('waits longer each time that a process dies young, and briefly again once it has lasted', () => {
  let delayMs = 0;
  const delays = [...Array(9).fill(1000), 60_000].map((livedMs) => (delayMs = restartDelayMs(delayMs, livedMs)));
  expect(delays).toEqual([250, 500, 1000, 2000, 4000, 8000, 16_000, 30_000, 30_000, 250]);
});

describe('merged metrics', () => {
  function reportOf(amount, ready = 1) {
    const registers = [new Registry()];
    const named = (name) => ({ name, help: name, registers });
    new Counter(named('sent_total')).inc(amount);
    new Histogram({ ...named('took'), buckets: [3] }).observe(amount);
    new Gauge(named('sockets')).set(amount);
    new Gauge({ ...named('dead'), aggregator: 'max' }).set(7);
    new Gauge(named('surehook_service_ready')).set(ready);
    return registers[0].getMetricsAsJSON();
  }

  async function scrape(merged, ...reports) {
    const answers = await Promise.all(reports);
    answers.forEach((metrics, index) => metrics && merged.heard(index + 1, metrics));
    const lines = (await merged.text(answers)).split('\n').filter((line) => /^\w/.test(line));
    return Object.fromEntries(lines.map((line) => line.split(' ')).map(([name, value]) => [name, Number(value)]));
  }
  const READY = 'surehook_service_ready{service="delivery"}';

  it('adds up what each process has, and not what they share', async () => {
    const merged = new MergedMetrics(['delivery']);
    expect(await scrape(merged, reportOf(2), reportOf(5))).toMatchObject({
      sent_total: 7,
      'took_bucket{le="3"}': 1,
      'took_bucket{le="+Inf"}': 2,
      sockets: 7,
      dead: 7,
      [READY]: 1,
    });
    expect(await scrape(merged, reportOf(2), reportOf(5, 0))).toMatchObject({ sent_total: 7, [READY]: 0 });
  });

  it('keeps the counts of a process that is silent or dead, and drops its gauges', async () => {
    const merged = new MergedMetrics(['delivery']);
    await scrape(merged, reportOf(2), reportOf(5));
    expect(await scrape(merged, reportOf(2), undefined)).toMatchObject({ sent_total: 7, sockets: 2, [READY]: 0 });
    merged.died(2);
    expect(await scrape(merged, reportOf(2), reportOf(1))).toMatchObject({ sent_total: 8, took_count: 3, sockets: 3 });
    merged.died(2);
    merged.died(2);
    expect(await scrape(merged, reportOf(2), undefined)).toMatchObject({
      sent_total: 8,
      surehook_process_restarts_total: 3,
    });
  });
});
