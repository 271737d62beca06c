import { jobKey } from '#surehook/domain';
import { Batcher } from '#surehook/runtime';
import { Sweeper } from '../src/backlog/sweeper';
import { Lanes } from '../src/lanes/lanes';

const NEVER = new Promise(() => undefined);

/** The real lanes and sweeper, over stores that take a seeded time to reach. */
export class ModelWorker {
  readonly lanes;
  unready;
  alive = true;
  private readonly stopping = new AbortController();
  private drain;

  constructor(private readonly world) {
    const { clock, settings } = world;
    const lifecycle = {
      stopping: this.stopping.signal,
      on: (_phase, run) => (this.drain = run),
      every: async (_name, intervalMs, pass) => {
        while (!this.stopping.signal.aborted) if (!(await pass())) await clock.pause(intervalMs);
      },
    };
    const health = { watch: (_part, check) => (this.unready = check) };
    const loads = this.queue((wanted) => wanted.map(([job, maxBytes]) => world.stores.load(job, maxBytes)));
    const loader = { load: (...wanted) => loads.add(wanted) };
    const sender = { attempt: (job, _id, _body, target) => (this.alive ? world.attempt(this, job, target) : NEVER) };
    sender.attemptBatch = (members, target) => (this.alive ? world.attemptBatch(this, members, target) : NEVER);
    const [facts, backlog] = [this.factLog(), this.backlog()];
    this.lanes = new Lanes(
      { topics: {} },
      settings,
      lifecycle,
      health,
      clock,
      loader,
      sender,
      facts,
      backlog,
      this.turns(),
    );
    new Sweeper(this.lanes, backlog, settings, clock, lifecycle).onApplicationBootstrap();
  }

  crash() {
    this.alive = false;
    this.stopping.abort();
  }

  async stop() {
    this.stopping.abort();
    await this.drain();
  }

  /** There and back, with the effect in between. A crash can come on either way. */
  private async trip(effect) {
    if (!this.alive) return NEVER;
    await this.world.latency();
    const result = effect();
    await this.world.latency();
    return this.alive ? result : NEVER;
  }

  private queue(run) {
    return new Batcher((items) => this.trip(() => run(items)));
  }

  private factLog() {
    const writes = this.queue((facts) => facts.forEach((fact) => this.world.receiveFact(fact)));
    const appended = new Set();
    return {
      append: (fact) => (appended.add(jobKey(fact.job)), writes.add(fact)),
      hasLately: (job) => job.attempt > 1 && appended.has(jobKey(job)),
      room: () => writes.room(),
      idle: () => writes.idle(),
    };
  }

  private turns() {
    const { order } = this.world;
    const questions = this.queue((jobs) => jobs.map((job) => order.ask(job)));
    const endings = this.queue((facts) => facts.map((fact) => order.finish(fact)));
    return { ask: (job) => questions.add(job), finish: (fact) => endings.add(fact), idle: () => endings.idle() };
  }

  /** Like the real one, it runs a batch kind by kind: insertions, then removals, then reads. */
  private backlog() {
    const { stores } = this.world;
    const [INSERT, REMOVE, READ] = [0, 1, 2];
    const steps = this.queue((batch) => {
      for (const step of batch.toSorted((a, b) => a.kind - b.kind)) step.result = step.run();
      return batch.map(({ result }) => result);
    });
    const step = (kind, run) => steps.add({ kind, run });
    return {
      park: (job) => step(INSERT, () => stores.rows.set(jobKey(job), job)),
      remove: (job) => step(REMOVE, () => stores.remove(job)),
      hold: () => undefined,
      retryAfter: (wait) => step(INSERT, () => this.world.storeRetryAfter(wait)),
      read: (endpoint, position, size) => step(READ, () => stores.page(endpoint, false, position, size)),
      readTests: (endpoint, position, size) => step(READ, () => stores.page(endpoint, true, position, size)),
      readBatch: (endpoint, id) => step(READ, () => stores.rowsOf(endpoint).filter(({ batch }) => batch === id)),
      startedBy: (endpoint, time) =>
        step(READ, () => stores.rowsOf(endpoint).filter((job) => job.run_started_at <= time)),
      sweep: () => this.trip(() => stores.holds()),
      get isBusy() {
        return steps.isFull;
      },
      room: () => steps.room(),
      idle: () => steps.idle(),
    };
  }
}
