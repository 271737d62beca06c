import { writeLogLine } from '#surehook/runtime';
import cluster, { type Worker } from 'node:cluster';
import { createInterface } from 'node:readline';
import { Channel } from './channel';
import { type Orders, ORDERS_VARIABLE, PROCESS_TIMEOUT_MS, type ProcessCalls, type SupervisorCalls } from './protocol';

/** One run of one process, as its supervisor sees it. */
export class Supervised {
  /** Settles once it has ended and all that it printed has been passed on. */
  readonly ended: Promise<{ code: number | null; signal: string | null }>;
  hasServed = false;
  private hasEnded = false;
  private readonly worker: Worker;
  private readonly channel: Channel<ProcessCalls>;

  constructor(orders: Orders, migrate: boolean, calls: Omit<SupervisorCalls, 'serving'>) {
    // A terminal takes each write whole. A pipe may mix long lines of several writers, so only the supervisor writes to it.
    const stderr = process.stderr.isTTY ? 'inherit' : 'pipe';
    cluster.setupPrimary({
      args: ['serve', ...orders.services, ...(migrate ? [] : ['--no-migrate'])],
      stdio: ['ignore', 'inherit', stderr, 'ipc'],
      // JSON would turn a metric's NaN and Infinity into null.
      serialization: 'advanced',
    });
    this.worker = cluster.fork({ [ORDERS_VARIABLE]: JSON.stringify(orders) });
    const child = this.worker.process;
    if (child.stderr) createInterface(child.stderr).on('line', (line) => writeLogLine(`${line}\n`));
    // A process that could not be started, or that died under a message to it, is dealt with at its `close`.
    this.worker.on('error', () => undefined);
    this.ended = new Promise((resolve) =>
      child.on('close', (code, signal) => {
        this.hasEnded = true;
        resolve({ code, signal });
      }),
    );
    this.channel = new Channel(this.worker, { ...calls, serving: () => void (this.hasServed = true) });
  }

  /** Rejects with the reason why it gives no answer. */
  async ask<Name extends keyof ProcessCalls>(question: Name): Promise<Awaited<ReturnType<ProcessCalls[Name]>>> {
    if (this.hasEnded) throw new Error('has stopped');
    if (!this.hasServed) throw new Error('is starting');
    return this.channel.call(PROCESS_TIMEOUT_MS, question, ...([] as Parameters<ProcessCalls[Name]>));
  }

  signal(signal: NodeJS.Signals): void {
    this.worker.process.kill(signal);
  }
}
