import { ChaosRun } from './chaos-run';

let run;
afterAll(() => run?.stop());

it('loses and misdirects nothing through both kinds of failover and a restore', async () => {
  run = await ChaosRun.start(1, { small: true });
  await run.inject(3, 1500, ['sync-failover', 'async-failover', 'restore']);
  const verdict = await run.judge();
  expect(verdict.violations).toEqual([]);
  expect(verdict.lost_by_postgres).toBeGreaterThan(0);
}, 480_000);
