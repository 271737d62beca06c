import { ChaosRun } from './chaos-run';

let run;
afterAll(() => run?.stop());

it('loses nothing through two faults, and notices a planted loss', async () => {
  run = await ChaosRun.start(1, { small: true });
  await run.inject(2, 300, ['kill', 'postgres-crash']);
  const verdict = await run.judge();
  expect(verdict).toMatchObject({ events: 300, violations: [] });
  expect(verdict.replayed_dead_letters).toBeGreaterThan(0);

  await run.plantLoss();
  expect((await run.judge()).violations).toEqual(['planted never reached tenant-1/healthy']);
}, 480_000);
