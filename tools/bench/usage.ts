import { existsSync, readFileSync } from 'node:fs';

const SECONDS_PER_TICK = 0.01;

/** CPU and memory are read from /proc, so only Linux reports them. */
export const canReadUsage = existsSync('/proc/self/stat');

function read(pid: number | string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    // It has just ended.
    return '';
  }
}

function childrenOf(pid: number | string): string[] {
  return read(pid, `task/${pid}/children`).match(/\d+/g) ?? [];
}

/** Of a process and its children, living and ended: Postgres runs one for each connection. */
export function cpuSeconds(pid: number | string): number {
  const ticks = read(pid, 'stat').split(') ').at(-1)!.split(' ').slice(11, 15);
  const parts = [...ticks.map((count) => Number(count) * SECONDS_PER_TICK), ...childrenOf(pid).map(cpuSeconds)];
  return parts.reduce((sum, seconds) => sum + seconds, 0);
}

/** The resident memory of a process and its children: now (`VmRSS`), or each at its own highest (`VmHWM`). */
export function residentMb(pid: number | string, field: 'VmRSS' | 'VmHWM'): number {
  const own = Math.round(Number(new RegExp(`${field}:\\s+(\\d+)`).exec(read(pid, 'status'))?.[1]) / 1024);
  return childrenOf(pid).reduce((sum, child) => sum + residentMb(child, field), own);
}
