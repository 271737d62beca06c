import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LocalKafka } from './kafka';
import { LocalPostgres } from './postgres';

export interface Stack {
  databaseUrl: string;
  brokers: string;
  stop(): Promise<void>;
}

export async function startTemporaryStack(): Promise<Stack> {
  const dir = mkdtempSync(join(tmpdir(), 'surehook-'));
  const [postgres, kafka] = await Promise.all([
    LocalPostgres.start({ dir: join(dir, 'postgres') }),
    LocalKafka.start({ dir: join(dir, 'kafka') }),
  ]);
  const stop = async (): Promise<void> => {
    await Promise.all([postgres.kill(), kafka.kill()]);
    rmSync(dir, { recursive: true });
  };
  return { databaseUrl: postgres.url, brokers: kafka.brokers, stop };
}
