import { readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { join } from 'node:path';

/** More would wait for the one relay and the one Postgres, and use up its connections. */
const MOST_BY_ITSELF = 16;
/** What a process takes under full load, with its share of the supervisor. */
const BYTES_FOR_EACH = 300e6;

export interface Machine {
  cores: number;
  memoryBytes: number;
}

/** What `SUREHOOK_PROCESSES` comes to. `auto` is a process for each core, as far as the memory allows. */
export function processCount(setting: number | 'auto', machine: () => Machine = thisMachine): number {
  if (setting !== 'auto') return setting;
  const { cores, memoryBytes } = machine();
  return Math.max(1, Math.min(Math.round(cores), Math.floor(memoryBytes / BYTES_FOR_EACH), MOST_BY_ITSELF));
}

function thisMachine(): Machine {
  return {
    cores: Math.min(availableParallelism(), cpuLimit()),
    memoryBytes: Math.min(totalmem(), process.constrainedMemory() || Infinity),
  };
}

/**
 * The cores that Linux lets this process's control group use, as set by `docker run --cpus` or a pod's limit. Node 20
 * counts the machine's cores regardless. A limit on any group above counts too, and a container sees its own as the root.
 */
export function cpuLimit(root = '/'): number {
  const read = (...path: string[]): string => {
    try {
      return readFileSync(join(root, ...path), 'utf8');
    } catch {
      return '';
    }
  };
  const limits = [...read('proc/self/cgroup').matchAll(/^\d+:([^:]*):(.*)$/gm)].flatMap(([, controllers, path]) => {
    const isVersion2 = controllers === '';
    if (!isVersion2 && !controllers!.split(',').includes('cpu')) return [];
    return path!.split('/').map((_, depth, names) => {
      const file = (name: string): string => read('sys/fs/cgroup', controllers!, ...names.slice(0, depth + 1), name);
      const [quota, period] = isVersion2
        ? file('cpu.max').split(' ')
        : ['quota', 'period'].map((name) => file(`cpu.cfs_${name}_us`));
      return Number(quota) / Number(period);
    });
  });
  // No limit is written as `max` or -1.
  return Math.min(...limits.filter((cores) => cores > 0));
}
