import { execFileSync, spawnSync } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import type { Random } from './random';
import type { World } from './world';

const ps = (...args: string[]): number[] =>
  spawnSync('ps', args, { encoding: 'utf8' }).stdout.match(/\d+/g)?.map(Number) ?? [];

/** Postgres writes from a process for each connection. New ones inherit their parent's limit. */
function refuseWrites(parent: number): void {
  const limit = ['--fsize=0:', '--pid'];
  // Postgres may run as another user, and only that user is sure to be allowed to lower its limits.
  const [uid, gid] = ps('-o', 'uid=,gid=', '-p', String(parent));
  execFileSync('prlimit', [...limit, String(parent)], { uid, gid });
  // A child may have ended since.
  for (const child of ps('-o', 'pid=', '--ppid', String(parent)))
    spawnSync('prlimit', [...limit, String(child)], { uid, gid });
}

/**
 * Every write to a file fails for Postgres or a broker, as on a full disk. To fill a real one would take root, or harm
 * the rest of the machine. The server is started again afterwards, since both give up when their log cannot be written.
 */
export async function fillDisk({ postgres, kafka }: World, random: Random): Promise<string> {
  const server = random.pick([postgres.primary, random.pick(kafka.nodes)]);
  refuseWrites(server.pid);
  await delay(random.between(2000, 6000));
  await server.kill();
  await server.start();
  return server === postgres.primary ? "Postgres's" : "a broker's";
}
