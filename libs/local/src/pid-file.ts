import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';

export function commandLineOf(pid: number): string {
  const { stdout, error } = spawnSync('ps', ['-ww', '-o', 'args=', '-p', String(pid)], { encoding: 'utf8' });
  if (error) throw error;
  return stdout.trim();
}

/** Remembers a process across a crash. Pids are reused, so it also keeps a piece of the command line. */
export class PidFile {
  constructor(private readonly path: string) {}

  write(pid: number, marker: string): void {
    writeFileSync(this.path, `${pid}\n${marker}`);
  }

  /** The recorded process, if it is still running. */
  holder(): number | undefined {
    if (!existsSync(this.path)) return undefined;
    const [pid, marker] = readFileSync(this.path, 'utf8').split('\n');
    return marker && commandLineOf(Number(pid)).includes(marker) ? Number(pid) : undefined;
  }

  async evict(signal: NodeJS.Signals): Promise<void> {
    const pid = this.holder();
    // The shell's `kill` does not mind a process that has just ended.
    if (pid) spawnSync(`kill -${signal.replace('SIG', '')} ${pid}`, { shell: true });
    while (this.holder()) await delay(100);
    this.remove();
  }

  remove(): void {
    rmSync(this.path, { force: true });
  }
}
