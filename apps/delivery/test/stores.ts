import { jobKey } from '#surehook/domain';

/** How long the delivery log takes to show a fact. */
const HISTORY_LAG_MS = 250;

const placeOf = ({ attempt, sequence, run }) => [Number(attempt > 1), sequence, run, attempt];
const byPlace = (a, b) => placeOf(a).reduce((order, value, at) => order || value - placeOf(b)[at], 0);

/** What outlives a worker: one partition of `deliveries`, the facts, and Postgres. It notes any job that it loses. */
export class Stores {
  readonly records = [];
  readonly rows = new Map();
  /** The jobs that wait for their turn. */
  readonly held = new Map();
  /** By job: its first fact, and when Kafka got it. */
  readonly facts = new Map();
  readonly endpoints = new Map();
  readonly large = new Set();
  readonly faults = [];

  constructor(private readonly clock) {}

  release(record) {
    record.released = true;
    this.requireOnRecord(record.job);
  }

  remove(job) {
    this.rows.delete(jobKey(job));
    this.requireOnRecord(job);
  }

  addFact(fact) {
    const first = this.facts.get(jobKey(fact.job));
    if (!first) this.facts.set(jobKey(fact.job), { fact, at: this.clock.monotonic() });
  }

  get unsettled() {
    return this.records.map(({ job }) => job).filter((job) => !this.facts.has(jobKey(job)));
  }

  terms(number) {
    const { revision, status, ordering, retryAfterUntil } = this.endpoints.get(number);
    return {
      revision: String(revision),
      status,
      ordering,
      retry_after_until: retryAfterUntil ? new Date(retryAfterUntil) : null,
    };
  }

  load(job, maxBytes) {
    if (this.facts.get(jobKey(job))?.at <= this.clock.monotonic() - HISTORY_LAG_MS) return { kind: 'obsolete' };
    const [state, bytes] = [this.terms(job.endpoint), this.large.has(job.sequence) ? 100_000 : 100];
    const target = { ...this.endpoints.get(job.endpoint), revision: state.revision };
    return { kind: 'found', id: 'evt', test: !!job.test, bytes, body: bytes <= maxBytes ? '{}' : null, target, state };
  }

  rowsOf(endpoint) {
    return [...this.rows.values()].filter((job) => job.endpoint === endpoint).sort(byPlace);
  }

  page(endpoint, tests, position, size) {
    const rows = this.rowsOf(endpoint).filter(({ test = false }) => test === tests);
    const newest = position.newest ?? Math.max(...rows.map(({ run_started_at }) => run_started_at));
    const jobs = rows.filter((job) => byPlace(job, position) > 0 && job.run_started_at <= newest).slice(0, size);
    return { jobs, next: jobs.length === size ? { ...jobs.at(-1), newest } : undefined };
  }

  holds() {
    return [...this.endpoints.keys()].flatMap((endpoint) => {
      const rows = this.rowsOf(endpoint);
      const oldest = new Date(Math.min(...rows.map(({ run_started_at }) => run_started_at)));
      const has_tests = rows.some(({ test }) => test);
      return rows.length > 0 ? { endpoint, backlog: rows.length, oldest, has_tests, ...this.terms(endpoint) } : [];
    });
  }

  /** Checked at each step that could break it, so a crash at any moment would lose nothing. */
  private requireOnRecord(job) {
    const key = jobKey(job);
    if (this.facts.has(key) || this.rows.has(key) || this.held.has(key)) return;
    if (this.records.some((record) => !record.released && jobKey(record.job) === key)) return;
    this.faults.push(`${key} has no fact, and stands neither in Kafka nor in the backlog`);
  }
}
