import { join } from 'node:path';
import { Child, ChildOptions } from './child';
import { PidFile } from './pid-file';

export interface Launch {
  command: string;
  /** One of these must contain the server's directory: that is how a survivor of a crash is recognised. */
  args: string[];
  options?: ChildOptions;
  ready: RegExp;
}

/** A server with a directory of its own, which can be stopped, killed and started again on the same port. */
export abstract class Server {
  protected child?: Child;
  private readonly pidFile: PidFile;

  protected constructor(
    readonly dir: string,
    private readonly signals: { stop: NodeJS.Signals; abort: NodeJS.Signals },
  ) {
    this.pidFile = new PidFile(join(dir, 'server.pid'));
  }

  /** Creates whatever is missing on disk, and says how to run the server. */
  protected abstract prepare(): Promise<Launch>;

  get pid(): number {
    return this.child!.pid;
  }

  get running(): boolean {
    return this.child?.running ?? false;
  }

  get logFile(): string {
    return join(this.dir, 'server.log');
  }

  /** Resolves when the current process ends, for whatever reason. */
  get exited(): Promise<unknown> {
    return this.child!.exited;
  }

  async start(): Promise<void> {
    if (this.running) return;
    await this.pidFile.evict(this.signals.abort);
    const { command, args, options, ready } = await this.prepare();
    this.child = new Child(command, args, { ...options, logFile: this.logFile, orphanSignal: this.signals.abort });
    this.pidFile.write(this.pid, this.dir);
    await this.child.printed(ready);
  }

  stop(): Promise<void> {
    return this.end(this.signals.stop);
  }

  /** Ends it with no orderly shutdown, so that the next start runs crash recovery. */
  kill(): Promise<void> {
    return this.end(this.signals.abort);
  }

  private async end(signal: NodeJS.Signals): Promise<void> {
    if (!this.child) return;
    await this.child.stop(signal, 20_000);
    this.pidFile.remove();
  }
}
