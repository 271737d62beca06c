import { ChaosRun } from './chaos-run';

let run;
afterAll(() => run?.stop());

it('loses nothing in a short run, and notices a planted loss', async () => {
  run = await ChaosRun.start(1, { small: true });
  await run.inject(4, 1200, ['terminate', 'topic-loss', 'postgres-crash', 'dropped-slot']);
  const verdict = await run.judge();
  expect(verdict).toMatchObject({ events: 1200, violations: [] });
  expect(verdict.replayed_dead_letters).toBeGreaterThan(0);

  await run.plantLoss();
  expect((await run.judge()).violations).toEqual(['planted never reached tenant-1/healthy']);
}, 480_000);
