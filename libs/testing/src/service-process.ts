import { spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { Child } from '#surehook/local';
import { ApiClient } from './api-client';
import { Env, spawnCli } from './cli';
import { eventually } from './eventually';

const START_TIMEOUT_MS = 120_000;

/** One `surehook serve` process, which keeps its port across restarts. */
export class ServiceProcess {
  readonly url: string;
  /** A built checkout to run in place of this one. Read at each start. */
  checkout?: string;
  private child?: Child;
  private earlierLogs = '';

  constructor(
    /** What follows `serve`: `all`, a service, or several with spaces between. */
    readonly name: string,
    readonly port: number,
    private readonly flags: string[],
    /** Read at each start, so a test may change it in between. */
    readonly env: Env,
  ) {
    this.url = `http://127.0.0.1:${port}`;
  }

  get pid(): number {
    return this.child!.pid;
  }

  get running(): boolean {
    return this.child?.running ?? false;
  }

  /** The latest output of each of its runs. */
  get logs(): string {
    return this.earlierLogs + (this.child?.output ?? '');
  }

  runs(service: string): boolean {
    return this.name === 'all' || this.name.split(' ').includes(service);
  }

  /** Starts it without waiting for it to be ready. */
  spawn(): void {
    this.earlierLogs = this.logs;
    const logDir = process.env.SUREHOOK_TEST_LOG_DIR;
    const logFile = logDir && join(logDir, `${this.name}-${this.port}.log`);
    if (logFile) appendFileSync(logFile, `--- started at ${new Date().toISOString()}\n`);
    const args = ['serve', ...this.name.split(' '), ...this.flags];
    this.child = spawnCli(
      args,
      { ...this.env, SUREHOOK_PORT: String(this.port) },
      { logFile, checkout: this.checkout },
    );
  }

  async start(): Promise<void> {
    if (!this.running) this.spawn();
    await this.ready();
  }

  async ready(): Promise<void> {
    const api = new ApiClient(this.url);
    const problem = await eventually(
      () => (this.running ? api.ok('GET', '/readyz').then(() => undefined) : 'it exited'),
      START_TIMEOUT_MS,
    ).catch(String);
    if (problem) throw new Error(`\`serve ${this.name}\` is not ready: ${problem}\n${this.logs.slice(-6000)}`);
  }

  async kill(): Promise<void> {
    await this.child?.stop('SIGKILL');
  }

  /** Sends SIGTERM, and gives the exit code. */
  terminate(): Promise<number | null> {
    return this.child!.stop('SIGTERM');
  }

  async restart(how: 'kill' | 'terminate' = 'kill'): Promise<void> {
    await this[how]();
    await this.start();
  }

  /** To its whole process group, which has all of `SUREHOOK_PROCESSES`. */
  signal(signal: NodeJS.Signals): void {
    if (this.child!.process.exitCode === null && this.child!.process.signalCode === null)
      process.kill(-this.pid, signal);
  }

  /** The processes that it supervises, each with its command line. */
  children(): { pid: number; command: string }[] {
    const { stdout, error } = spawnSync('ps', ['-A', '-ww', '-o', 'ppid=,pid=,args='], { encoding: 'utf8' });
    if (error) throw error;
    const lines = stdout.matchAll(new RegExp(`^ *${this.pid} +(\\d+) (.*)$`, 'gm'));
    return [...lines].map(([, pid, command]) => ({ pid: Number(pid), command: command! }));
  }
}
