import fc from 'fast-check';
import { afterFacts, withStatus } from './endpoint-state';
import { bearsOnHealth, HEALTHY } from './health';

const thresholds = { alertAfterMs: 1000, disableAfterMs: 10_000 };
const fresh = {
  ...HEALTHY,
  ...{ endpoint: 1, status: 'enabled', disabled_reason: null, enabled_at: null, enable_replay_id: null },
  ...{ told: null, untold_dead: 0, untold_dead_since: null },
};

let sequence = 0;
function attempt(at, status, { started_at = at, verdict = { kind: 'retry' }, body = null, test = undefined } = {}) {
  const job = { endpoint: 1, sequence: ++sequence, run: 1, attempt: 1, test };
  const report = { started_at, status_code: status, error: `Answered ${status}`, response_body: body };
  return { kind: status < 300 ? 'attempt_succeeded' : 'attempt_failed', job, at, report, verdict };
}
const gone = (at, options) =>
  attempt(at, 410, { verdict: { kind: 'give_up', reason: 'endpoint_disabled' }, ...options });
const exhausted = (at) => attempt(at, 500, { verdict: { kind: 'give_up', reason: 'exhausted' } });

/** Takes the facts one at a time, each as it happens unless `now` says otherwise. */
function live(facts, state = fresh, now = undefined) {
  const changes = [];
  for (const fact of facts.filter(bearsOnHealth)) {
    const result = afterFacts(state, [fact], thresholds, new Date(now ?? fact.at));
    state = result.state;
    if (result.change) changes.push(result.change);
  }
  return { state, changes };
}

it('tells once of failing, and once of the recovery', () => {
  const facts = [0, 999, 1000, 2000].map((at) => attempt(at, 500));
  expect(live(facts.slice(0, 2)).changes).toEqual([]);
  expect(live(facts).state).toMatchObject({ failure_streak: 4, failing_since: new Date(0), status: 'enabled' });
  const { state, changes } = live([...facts, attempt(3000, 204), attempt(3001, 204)]);
  expect(changes).toEqual(['endpoint.failing', 'endpoint.recovered']);
  expect(state).toMatchObject({ failure_streak: 0, failing_since: null, last_error: null });
});

it('disables for how long the failures last, not for how many they are', () => {
  const burst = Array.from({ length: 500 }, (_, at) => attempt(at, 503));
  expect(live([...burst, attempt(600, 204), attempt(20_000, 503)]).changes).toEqual([]);
  const { state, changes } = live([...burst, attempt(10_000, 503), attempt(11_000, 503)]);
  expect(changes).toEqual(['endpoint.disabled']);
  expect(state).toMatchObject({ status: 'disabled', disabled_reason: 'failing' });
});

it('does not disable for an old outage that the consumer is only now reading of', () => {
  const facts = [attempt(0, 500), attempt(20_000, 500), attempt(21_000, 204)];
  expect(live(facts, fresh, 3600_000)).toMatchObject({ changes: [], state: { status: 'enabled' } });
});

it('holds no test event against an endpoint', () => {
  expect(live([gone(0, { test: true }), attempt(20_000, 500, { test: true })])).toEqual({ state: fresh, changes: [] });
});

it('disables at a 410, but not again for attempts from before it was enabled', () => {
  const first = gone(100);
  const disabled = live([first]);
  expect(disabled).toMatchObject({ changes: ['endpoint.disabled'], state: { disabled_reason: 'gone' } });
  const enabled = withStatus(disabled.state, 'enabled', new Date(200));
  const late = live([first, gone(300, { started_at: 150 }), attempt(20_000, 500, { started_at: 150 })], enabled);
  expect(late).toMatchObject({ changes: [], state: { status: 'enabled', failure_streak: 0 } });
  expect(live([attempt(21_000, 204)], late.state).changes).toEqual(['endpoint.recovered']);
  expect(live([gone(21_000)], late.state).changes).toEqual(['endpoint.disabled']);
});

it('lets a late success shorten a streak', () => {
  const { state, changes } = live([attempt(0, 500), attempt(900, 500), attempt(500, 204), attempt(1500, 500)]);
  expect(changes).toEqual([]);
  expect(state).toMatchObject({ failure_streak: 2, failing_since: new Date(900) });
});

it('cuts a long answer between characters', () => {
  const { state } = live([attempt(0, 500, { body: `x${'😀'.repeat(1000)}` })]);
  expect(state.last_response_body).toMatch(/^x(😀){249}\ufffd?$/u);
});

it('ends in the same state, with the same notices, however facts are repeated', () => {
  const step = fc.record({
    gap: fc.constantFrom(0, 0, 1, 700, 4000),
    make: fc.constantFrom(exhausted, ...[500, 500, 204].map((status) => (at) => attempt(at, status))),
    rewind: fc.nat(6),
  });
  const property = fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
    let at = 0;
    const facts = steps.map(({ gap, make }) => make((at += gap)));
    const repeated = steps.flatMap(({ rewind }, i) => [facts[i], ...facts.slice(Math.max(0, i + 1 - rewind), i + 1)]);
    const once = live(facts);
    expect(live(repeated)).toEqual(once);
    expect(once.state.untold_dead).toBe(steps.filter(({ make }) => make === exhausted).length);
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});
