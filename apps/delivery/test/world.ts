import fc from 'fast-check';
import { batchId, jobKey } from '#surehook/domain';
import { ManualClock } from '../../../libs/runtime/test/manual-clock';
import { factOfAttempt } from '../src/attempt/fact-of-attempt';
import { OwnFailure } from '../src/attempt/own-failure';
import { answered } from '../src/destinations/http/outcome';
import { ModelWorker } from './model-worker';
import { Order } from './order';
import { Stores } from './stores';

/** The longest way to Postgres or Kafka, or back. */
export const MAX_LATENCY_MS = 300;

/** Everything around the workers: Kafka's group, the scheduler, the endpoints' owners and their receivers. */
export class World {
  readonly clock = new ManualClock();
  readonly stores = new Stores(this.clock);
  readonly order = new Order(this.stores);
  /** Every request, with what was true as it began. */
  readonly requests = [];
  readonly settings;
  worker;
  private readonly dice;
  private ownership;
  private sequence = 0;

  constructor(seed, { maxAgeMs = 3_600_000, maxSockets = 12 } = {}) {
    const rolls = fc.sample(fc.noBias(fc.integer({ min: 0, max: 999 })), { seed, numRuns: 251 });
    let rolled = 0;
    this.dice = () => rolls[rolled++ % rolls.length] / 1000;
    this.settings = {
      env: { SUREHOOK_MAX_SOCKETS: maxSockets, SUREHOOK_BREAKER_FAILURES: 4, SUREHOOK_SHUTDOWN_GRACE: 200 },
      retryPolicy: { delaysMs: [300, 300], clientErrorAttempts: 2, maxAgeMs },
    };
    this.assignTo(new ModelWorker(this));
  }

  /** Mostly short, and now and then long enough for a tick or a sweep to come between. */
  latency() {
    return this.clock.pause(this.dice() ** 12 * MAX_LATENCY_MS);
  }

  /** Makes an endpoint, or changes it. `answer` is what its receiver does, and `sendable` whether we have its key. */
  setEndpoint(number, changes = {}) {
    const before = this.stores.endpoints.get(number) ?? {
      ...{ endpoint: number, id: `ep_${number}`, revision: 0, url: '/', status: 'enabled', sendable: true },
      ...{ max_concurrency: 16, rate_limit: null, ordering: 'none', answer: { status: 204, delayMs: 5 } },
    };
    const after = { ...before, ...changes, revision: before.revision + 1, changedAt: this.clock.monotonic() };
    this.stores.endpoints.set(number, after);
  }

  /** The URL stands for both ways of lifting it. The revision stays as it is, as it does when an owner enables. */
  liftRetryAfter(number) {
    const endpoint = this.stores.endpoints.get(number);
    Object.assign(endpoint, { retryAfterUntil: undefined, url: `${endpoint.url}new/` });
  }

  storeRetryAfter({ endpoint: number, url, until }) {
    const endpoint = this.stores.endpoints.get(number);
    if (endpoint.url === url) endpoint.retryAfterUntil = Math.max(endpoint.retryAfterUntil ?? 0, until);
  }

  publish(endpoint, { large = false, lost = false, ...fields } = {}) {
    const sequence = ++this.sequence;
    if (large) this.stores.large.add(sequence);
    const run = { run: 1, attempt: 1, client_errors: 0, run_started_at: this.clock.wall() };
    this.order.owed.push({ endpoint, sequence });
    if (!lost) this.produce({ endpoint, stream: endpoint, sequence, ...run, ...fields });
  }

  produce(job) {
    const record = { job, released: false };
    this.stores.records.push(record);
    this.deliver(record);
  }

  receiveFact(fact) {
    const isNew = !this.stores.facts.has(jobKey(fact.job));
    this.stores.addFact(fact);
    if (isNew && fact.verdict?.kind === 'retry') this.produce({ ...fact.job, attempt: fact.job.attempt + 1 });
  }

  /** The new owner reads from the committed offset, which can lag behind the first record that is still held. */
  assignTo(worker) {
    this.ownership?.controller.abort();
    const controller = new AbortController();
    this.ownership = { controller, partition: { number: 0, count: 1, revoked: controller.signal } };
    this.worker = worker;
    worker.lanes.onAssigned([this.ownership.partition]);
    const { records } = this.stores;
    const held = records.findIndex(({ released }) => !released);
    const committed = Math.max(0, (held < 0 ? records.length : held) - Math.floor(this.dice() * 5));
    for (const record of records.slice(committed)) this.deliver(record);
  }

  async attempt(worker, job, target) {
    if (!target.sendable) throw new OwnFailure('no key', 30_000);
    const [startedAt, { delayMs, ...answer }] = [this.clock.wall(), target.answer];
    const request = {
      ...{ worker, ownership: this.ownership, job, target, at: this.clock.monotonic(), endedAt: Infinity },
      endpoint: { ...this.stores.endpoints.get(job.endpoint) },
    };
    this.requests.push(request);
    await this.clock.pause(delayMs);
    request.endedAt = this.clock.monotonic();
    const outcome = answer.status ? answered(answer) : { kind: 'unavailable', cause: 'timeout', error: 'Timeout' };
    const made = { job, url: '', startedAt, endedAt: this.clock.wall(), outcome };
    return { outcome, fact: factOfAttempt(made, this.settings.retryPolicy) };
  }

  /** One request, which lists its `members`. */
  async attemptBatch(worker, members, target) {
    const jobs = members.map(({ job }) => job);
    const batch = batchId(jobs.map(({ sequence }) => String(sequence)));
    const made = this.attempt(worker, jobs[0], target);
    if (target.sendable) Object.assign(this.requests.at(-1), { batch, members: jobs });
    const { outcome, fact } = await made;
    return { outcome, facts: jobs.map((job) => ({ ...fact, job: { ...job, batch } })) };
  }

  /** Runs until every job has a fact and nothing is left in Kafka or the backlog, or until `ms` have passed. */
  async settle(ms) {
    const { stores } = this;
    const left = () => stores.unsettled.length + stores.rows.size + stores.records.filter((r) => !r.released).length;
    for (let waited = 0; waited < ms && left() > 0; waited += 500) await this.clock.advance(500);
    return left() === 0;
  }

  private deliver(record) {
    const [{ partition }, { worker }] = [this.ownership, this];
    const release = () => partition.revoked.aborted || this.stores.release(record);
    if (worker.alive) worker.lanes.take(record.job, { partition, release });
  }
}
