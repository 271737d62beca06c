import { LRUCache } from 'lru-cache';
import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { FairQueue } from './fair-queue';
import type { Result, Task } from './task';
import type { Round, Run } from './thread';

/**
 * Code is first tried under a short limit, and started again under the next if it overruns. The longest has a thread to
 * itself, so code that loops for ever holds up only code that is itself slow.
 */
const LIMITS_MS = [25, 100, 1000];
const LEVELS_BY_THREAD = [[0, 1], [2]];
const ROUND = { tasks: 256, characters: 4 * 1024 * 1024 };

interface Queued {
  tenant: string;
  /** Tasks with the same key are expected to take about as long. */
  key: string;
  task: Task;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

interface Thread {
  levels: number[];
  worker?: Worker;
  isBusy?: boolean;
}

/** Runs tenants' code away from the calling thread. It starts no thread until it is used. */
export class Transformer {
  private readonly queues = LIMITS_MS.map(() => new FairQueue<Queued>());
  private readonly threads: Thread[] = LEVELS_BY_THREAD.map((levels) => ({ levels }));
  /** The level that each key needed last, unless it was the first. */
  private readonly levels = new LRUCache<string, number>({ max: 10_000 });

  /** Whatever the code does is a result. It rejects only for a failure of our own. */
  run(tenant: string, key: string, task: Task): Promise<Result> {
    return new Promise((resolve, reject) => this.enqueue({ tenant, key, task, resolve, reject }, this.levelOf(key)));
  }

  /** What is wrong with code that is about to be saved, if anything. */
  async check(tenant: string, source: string): Promise<string | undefined> {
    return (await this.run(tenant, `check ${tenant}`, { source, nowMs: 0, seed: '' })).error;
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map(({ worker }) => worker?.terminate()));
  }

  private enqueue(queued: Queued, level: number): void {
    this.queues[level]!.add(queued);
    const thread = this.threads.find(({ levels }) => levels.includes(level))!;
    if (!thread.isBusy) void this.drain(thread);
  }

  private async drain(thread: Thread): Promise<void> {
    thread.isBusy = true;
    const hasWork = (level: number): boolean => !this.queues[level]!.isEmpty;
    // A round for each level in turn, so that neither starves.
    while (thread.levels.some(hasWork)) {
      for (const level of thread.levels) if (hasWork(level)) await this.runRound(thread, level);
    }
    thread.isBusy = false;
  }

  private async runRound(thread: Thread, level: number): Promise<void> {
    const queue = this.queues[level]!;
    let [count, characters] = [0, 0];
    const round = queue.peek(({ task, key }) => {
      characters += task.source.length + (task.webhook?.body.length ?? 0);
      return ++count <= ROUND.tasks && characters <= ROUND.characters && this.levelOf(key) <= level;
    });
    // An earlier task with its key has overrun this level since it was queued.
    const [first] = round as [Queued];
    if (this.levelOf(first.key) > level) {
      queue.remove(first);
      return this.enqueue(first, this.levelOf(first.key));
    }
    try {
      const runs = await this.ask(thread, { tasks: round.map(({ task }) => task), limitMs: LIMITS_MS[level]! });
      for (const [at, run] of runs.entries()) {
        queue.remove(round[at]!);
        this.settle(round[at]!, level, run);
      }
    } catch (error) {
      thread.worker = undefined;
      queue.remove(first);
      first.reject(error);
    }
  }

  private levelOf(key: string): number {
    return this.levels.get(key) ?? 0;
  }

  private settle(queued: Queued, level: number, { result, ms }: Run): void {
    const last = LIMITS_MS.length - 1;
    const needed = result ? LIMITS_MS.findIndex((limit, at) => ms < limit || at === level) : Math.min(level + 1, last);
    if (needed > 0) this.levels.set(queued.key, needed);
    else this.levels.delete(queued.key);
    if (!result && level < last) return this.enqueue(queued, needed);
    queued.resolve(result ?? { error: `the code ran for more than its limit of ${LIMITS_MS[last]} ms`, overran: true });
  }

  private async ask(thread: Thread, round: Round): Promise<Run[]> {
    const worker = (thread.worker ??= new Worker(join(__dirname, 'thread.js')));
    worker.ref();
    worker.postMessage(round);
    const [runs] = await once(worker, 'message');
    worker.unref();
    return runs;
  }
}
