import type { Fact } from '#surehook/domain';
import { Database } from '#surehook/postgres';
import { Pace, Settings } from '#surehook/runtime';
import { createInstall, Install } from '#surehook/testing';
import fc from 'fast-check';
import { pruneLog } from '../retention/prune-log';
import { fold, loadJobs } from '#surehook/ledger';
import { summarise } from '../stats/summarise';
import { projectFacts } from './project-facts';

const START = Date.UTC(2020, 0, 1);
const TRACEPARENT = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01';
const retry = { kind: 'retry', delay_ms: 1000, retry_after_ms: 0, expires_at: START * 2, client_errors: 0 };
const OUTCOMES = {
  succeeded: { kind: 'attempt_succeeded' },
  failed: { kind: 'attempt_failed', verdict: retry },
  exhausted: { kind: 'attempt_failed', verdict: { kind: 'give_up', reason: 'exhausted' } },
  expired: { kind: 'given_up', reason: 'expired' },
  cancelled: { kind: 'cancelled' },
};

function fact(outcome, job, second = 0): Fact {
  const at = START + second * 1000;
  const error = outcome === 'succeeded' ? null : 'failed';
  const report = {
    started_at: at,
    duration_ms: (second % 100) * 7,
    url: 'u',
    status_code: 500,
    error,
    response_body: second % 3 === 2 ? 'thanks' : '',
    shaping: { payload: second % 4 === 3 ? 'thin' : 'full' },
  };
  const { kind } = OUTCOMES[outcome];
  return {
    ...OUTCOMES[outcome],
    ...(kind.startsWith('attempt') && { report }),
    job: {
      endpoint: 1,
      stream: 1,
      sequence: 10,
      run: 1,
      attempt: 1,
      run_started_at: START,
      traceparent: TRACEPARENT,
      ...job,
    },
    at,
  };
}

const small = fc.integer({ min: 1, max: 3 });
const job = fc.record({ sequence: fc.constantFrom(10, 11), run: small, attempt: small });
const histories = fc
  .array(fc.tuple(fc.constantFrom(...Object.keys(OUTCOMES)), job), { minLength: 1, maxLength: 12, size: 'max' })
  .map((pairs) => pairs.map(([outcome, each], second) => fact(outcome, each, second)));
/** A history, and the same shuffled with repeats. */
const retold = histories.chain((facts) =>
  fc
    .subarray(facts)
    .chain((repeats) => fc.shuffledSubarray([...facts, ...repeats], { minLength: facts.length + repeats.length }))
    .map((again) => [facts, again]),
);

describe('the fold', () => {
  const statusAfter = (...facts: Fact[]) => fold(facts)[0].status;

  it('is the same whatever the order of the facts, and however often they come', () => {
    fc.assert(
      fc.property(retold, ([facts, again]) => void expect(fold(again)).toEqual(fold(facts))),
      { seed: 1 },
    );
  });

  it('lets a success end its own run and earlier ones, but no later one', () => {
    const success = fact('succeeded', { run: 2 });
    expect(statusAfter(success, fact('exhausted', { run: 2, attempt: 3 }, 9))).toBe('succeeded');
    expect(statusAfter(success, fact('failed', { run: 1, attempt: 3 }, 9))).toBe('succeeded');
    expect(statusAfter(success, fact('failed', { run: 3 }, 9))).toBe('pending');
  });
});

describe('the projection', () => {
  let install: Install;
  let database: Database;

  beforeAll(async () => {
    install = await createInstall();
    await install.spawn('migrate').succeeded();
    database = await Database.open(new Settings(install.env));
    const start = `to_timestamp(${START / 1000})`;
    await install.sql(`
      INSERT INTO surehook_ingest.streams (tenant_id, generation, purged_through) VALUES ('acme', 0, 5);
      INSERT INTO surehook_ingest.events (stream, sequence, accepted_at, id, type, api_version, endpoints, traceparent, body)
      SELECT stream, sequence, ${start}, sequence, 't', '1', '{1}', 't', '{}'
      FROM generate_series(1, 2) stream, generate_series(3, 2505) sequence WHERE sequence NOT IN (4, 5);
      INSERT INTO surehook_recovery.replay_items (endpoint, stream, sequence, run, created_at, traceparent)
      SELECT 1, 1, sequence, run, ${start} + interval '0.9 ms', 't' FROM generate_series(10, 11) sequence, generate_series(2, 3) run`);
  });
  afterAll(async () => {
    await database?.close();
    await install?.stop();
  });

  const names = ['deliveries', 'attempts', 'stats'].map((table) => `surehook_history.${table}`);
  const views = ['surehook.deliveries', 'surehook.attempts', 'surehook_history.stats'];
  const tables = () => Promise.all(views.map((table) => database.query(`SELECT * FROM ${table} t ORDER BY t`)));

  async function tablesAfter(batches: Fact[][]) {
    await install.sql(names.map((table) => `DELETE FROM ${table}`).join(';'));
    for (const batch of batches) await projectFacts(database, batch);
    return tables();
  }

  it('stores the same, counts included, when facts come singly, late and twice as when they come at once', async () => {
    const property = fc.asyncProperty(retold, async ([facts, again]) => {
      expect(await tablesAfter(again.map((each) => [each]))).toEqual(await tablesAfter([facts]));
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('gives back every attempt as it was reported, once, whichever row holds it', async () => {
    const reported = (second, sequence, fields = {}, job = {}) => {
      const made = fact('succeeded', { sequence, ...job }, second);
      return { ...made, report: { ...made.report, ...fields } };
    };
    const inOwnRows = [
      reported(0, 30),
      reported(3, 31),
      reported(0, 32, { response_body: 'OK' }),
      reported(0, 33, { response_body: null }),
    ];
    const others = [
      // Made again after a crash.
      reported(1, 30),
      reported(0, 34, { response_body: 'Thank you, Ann' }),
      reported(0, 35, { shaping: undefined }),
      reported(0, 36, { shaping: { payload: 'full', transformation: 1 } }),
      reported(0, 37, {}, { traceparent: 'not one' }),
      reported(0, 38, {}, { test: true }),
      reported(0, 39, {}, { attempt: 2 }),
    ];
    const facts = [...inOwnRows, ...others];
    const expected = facts.map(({ job: { endpoint, sequence, run, attempt, traceparent, test = false }, report }) => ({
      ...{ endpoint, sequence, run, attempt, traceparent, test, ...report, response_truncated: false },
      started_at: new Date(report.started_at),
      shaping: JSON.stringify(report.shaping) ?? null,
    }));
    for (const batches of [[facts], [[...facts, ...facts]], [facts, facts], [others, inOwnRows, facts]]) {
      const [, attempts, stats] = await tablesAfter(batches);
      expect(attempts).toEqual(expected.toSorted((a, b) => a.sequence - b.sequence));
      expect(stats.reduce((sum, { succeeded }) => sum + succeeded, 0)).toBe(facts.length - 1);
      expect(await install.sql('SELECT FROM surehook_history.attempts')).toHaveLength(others.length);
    }
  });

  it('drops the facts of purged events and of feeds that are gone, but not of events that were spared', async () => {
    const jobs = [{ sequence: 2 }, { sequence: 3 }, { sequence: 6 }, { stream: 2 }];
    const [deliveries, attempts] = await tablesAfter([jobs.map((each) => fact('succeeded', each))]);
    expect(deliveries).toMatchObject([{ sequence: 3 }, { sequence: 6 }]);
    expect(attempts).toHaveLength(2);
  });

  it('drops a fact whose numbers have been given to another event, endpoint or run', async () => {
    const stale = [
      { run_started_at: START - 1 },
      { endpoint: 2 },
      { run: 2, run_started_at: START + 1 },
      { run: 4 },
      { sequence: 2506 },
    ];
    const [deliveries, attempts] = await tablesAfter([
      [fact('failed', {}), ...stale.map((each) => fact('succeeded', each))],
    ]);
    expect(deliveries).toMatchObject([{ endpoint: 1, sequence: 10, run: 1, status: 'pending' }]);
    expect(attempts).toHaveLength(1);
  });

  it("tells a worker what the pure fold does: a job is obsolete unless it is the latest run's next attempt", async () => {
    const jobs = [1, 2, 3].flatMap((run) => [1, 2, 3, 4].map((attempt) => fact('failed', { run, attempt }).job));
    const property = fc.asyncProperty(histories, async (facts) => {
      await tablesAfter([facts]);
      const state = fold(facts).find(({ sequence }) => sequence === 10);
      const isOpen = (attempt) => state?.run !== 3 || (state.status === 'pending' && attempt > state.attempt);
      const rows = await loadJobs(
        database.hot,
        jobs.map((job) => ({ job, maxBytes: 0 })),
      );
      expect(rows).toMatchObject(
        jobs.map(({ run, attempt }) => ({ genuine: true, obsolete: run < 3 || !isOpen(attempt) })),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it('lets a success overrule its cancellation in either order, but not that of a replay that began after it', async () => {
    const item = (sequence, run, cancel, second) =>
      `(1, 1, ${sequence}, ${run}, ${cancel}, to_timestamp(${START / 1000 + second}), 't')`;
    await install.sql(`
      INSERT INTO surehook_recovery.replay_items (endpoint, stream, sequence, run, cancel, created_at, traceparent)
      VALUES ${[item(20, 2, true, 5), item(21, 2, false, 3), item(21, 3, true, 5)]}`);
    for (const [sequence, run, succeededAt, status] of [
      [20, 2, 4, 'succeeded'],
      [20, 2, 6, 'succeeded'],
      [21, 3, 2, 'cancelled'],
      [21, 3, 6, 'succeeded'],
    ]) {
      const success = fact('succeeded', { sequence }, succeededAt);
      const cancellation = fact('cancelled', { sequence, run, run_started_at: START + 5000 }, 5);
      for (const batches of [
        [[success, cancellation]],
        [[success], [cancellation]],
        [[cancellation], [success], [cancellation]],
        [[cancellation], [success]],
      ]) {
        expect((await tablesAfter(batches))[0]).toMatchObject([{ run, status }]);
      }
    }
  });

  it('gives percentiles within 3%', async () => {
    const duration = fc.oneof(fc.nat(60), fc.integer({ min: 2000, max: 2300 }), fc.nat(120_000));
    const property = fc.asyncProperty(
      fc.array(duration, { minLength: 1, maxLength: 200, size: 'max' }),
      async (durations) => {
        const facts = durations.map((duration_ms, at) => {
          const made = fact('succeeded', { sequence: 100 + at });
          return { ...made, report: { ...made.report, duration_ms } };
        });
        const { latency_ms } = summarise((await tablesAfter([facts]))[2]);
        for (const percent of [50, 95, 99]) {
          const exact = durations.toSorted((a, b) => a - b)[Math.ceil((durations.length * percent) / 100) - 1];
          expect(Math.abs(latency_ms[`p${percent}`] - exact)).toBeLessThanOrEqual(exact * 0.03);
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it('is pruned of what retention has removed since, past an event that was spared', async () => {
    const sequences = [3, ...Array.from({ length: 2500 }, (_, at) => at + 6)];
    const recent = fact('succeeded', { sequence: sequences.pop() }, Math.round((Date.now() - START) / 1000));
    await tablesAfter([[...sequences.map((sequence) => fact('succeeded', { sequence })), recent]]);
    await install.sql(`
      INSERT INTO surehook_control.tenants (id) VALUES ('acme');
      INSERT INTO surehook_control.endpoints (id, tenant_id, url) VALUES ('ep', 'acme', '');
      DELETE FROM surehook_ingest.events WHERE sequence BETWEEN 4 AND 2504;
      UPDATE surehook_ingest.streams SET purged_through = 2504`);

    const { signal } = new AbortController();
    await pruneLog(database, 3600_000, new Pace(0, signal));
    const [deliveries, attempts, stats] = await tables();
    for (const rows of [deliveries, attempts]) expect(rows).toMatchObject([{ sequence: 3 }, { sequence: 2505 }]);
    expect(stats).toMatchObject([{ succeeded: 1 }]);
  });
});
