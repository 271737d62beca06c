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

/** Of a process and its children, living and ended: Postgres runs one for each connection. */
export function cpuSeconds(pid: number | string): number {
  const ticks = read(pid, 'stat').split(') ').at(-1)!.split(' ').slice(11, 15);
  const children = read(pid, `task/${pid}/children`).match(/\d+/g) ?? [];
  const parts = [...ticks.map((count) => Number(count) * SECONDS_PER_TICK), ...children.map(cpuSeconds)];
  return parts.reduce((sum, seconds) => sum + seconds, 0);
}

/** Resident memory: now (`VmRSS`), or at its highest (`VmHWM`). */
export function residentMb(pid: number, field: 'VmRSS' | 'VmHWM'): number {
  return Math.round(Number(new RegExp(`${field}:\\s+(\\d+)`).exec(read(pid, 'status'))?.[1]) / 1024);
}
