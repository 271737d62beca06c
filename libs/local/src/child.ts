import { ChildProcess, spawn, SpawnOptions } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { basename } from 'node:path';

const KEPT_OUTPUT = 256 * 1024;
const SHOWN_OUTPUT = 4000;

export interface ChildOptions extends SpawnOptions {
  /** Receives a copy of everything the program prints. */
  logFile?: string;
  /** What the program is sent if this process dies without stopping it. */
  orphanSignal?: NodeJS.Signals;
}

const living = new Map<Child, NodeJS.Signals>();

/** Ends every program that this process started and has not stopped, as its own death would. */
export async function abortChildren(): Promise<void> {
  while (living.size > 0) await Promise.all([...living].map(([child, signal]) => child.stop(signal, 5000)));
}

/** A program that cannot outlive this process, and whose recent output is kept. */
export class Child {
  /** The latest of stdout and stderr, interleaved. */
  output = '';
  running = true;
  /** The exit code, or null after a signal or a failure to start. */
  readonly exited: Promise<number | null>;
  readonly process: ChildProcess;
  private readonly changes = new EventEmitter().setMaxListeners(0);

  constructor(
    private readonly command: string,
    args: string[],
    { logFile, orphanSignal = 'SIGKILL', ...options }: ChildOptions = {},
  ) {
    // Its own process group keeps a terminal's Ctrl-C away, so that the owner decides the order of shutdown.
    this.process = spawn(command, args, { detached: true, ...options });
    const record = (text: string): void => {
      this.output = (this.output + text).slice(-KEPT_OUTPUT);
      if (logFile) appendFileSync(logFile, text);
      this.changes.emit('change');
    };
    this.process.stdout?.setEncoding('utf8').on('data', record);
    this.process.stderr?.setEncoding('utf8').on('data', record);
    this.process.on('error', (error) => record(error.message));
    living.set(this, orphanSignal);
    const closed = new Promise<number | null>((resolve) => this.process.on('close', resolve));
    this.exited = Promise.all([closed, this.process.pid && tether(this.process, orphanSignal)]).then(([code]) => {
      this.running = false;
      living.delete(this);
      this.changes.emit('change');
      return code;
    });
  }

  get pid(): number {
    return this.process.pid!;
  }

  /** Resolves once the output matches; rejects, quoting the output, if the program ends first. */
  async printed(pattern: RegExp): Promise<RegExpExecArray> {
    for (;;) {
      const match = pattern.exec(this.output);
      if (match) return match;
      if (!this.running) throw this.failure('ended too early');
      await once(this.changes, 'change');
    }
  }

  async succeeded(): Promise<void> {
    if ((await this.exited) !== 0) throw this.failure('failed');
  }

  signal(signal: NodeJS.Signals): void {
    this.process.kill(signal);
  }

  /** Signals the program and waits for its end, killing it once the grace period is over. */
  async stop(signal: NodeJS.Signals = 'SIGTERM', graceMs = 60_000): Promise<number | null> {
    this.signal(signal);
    this.signal('SIGCONT');
    const timer = setTimeout(() => this.signal('SIGKILL'), graceMs);
    return this.exited.finally(() => clearTimeout(timer));
  }

  private failure(what: string): Error {
    return new Error(`${basename(this.command)} ${what}:\n${this.output.slice(-SHOWN_OUTPUT)}`);
  }
}

// No handler runs on kill -9, but the kernel does close our end of a pipe, and a shell reading it then acts for us.
function tether(child: ChildProcess, signal: NodeJS.Signals): Promise<unknown> {
  const script = `read _; kill -${signal.replace('SIG', '')} ${child.pid}`;
  const watchdog = spawn('/bin/sh', ['-c', script], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  child.on('exit', () => watchdog.kill('SIGKILL'));
  return once(watchdog, 'exit');
}
