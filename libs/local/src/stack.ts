import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dockerAnswers, startContainers } from './containers';
import { installPrograms, missingOf, PS, SERVER_PROGRAMS } from './install-programs';
import { KAFKA_POM, LocalKafka } from './kafka';
import { jarsDir, resolveJars } from './maven-jars';
import { commandLineOf, PidFile } from './pid-file';
import { LocalPostgres } from './postgres';
import { step } from './progress';
import { Server } from './server';

/** A Postgres and a Kafka, on loopback. */
export interface Stack {
  databaseUrl: string;
  brokers: string;
  /** Postgres, then Kafka; none when containers run them. */
  servers: Server[];
  stop(): Promise<void>;
}

/** A stack that keeps its data under `dir`, which one process may use at a time. */
export async function startStack(dir: string, password: string): Promise<Stack> {
  await installPrograms([PS]);
  mkdirSync(dir, { recursive: true });
  const lock = new PidFile(join(dir, 'owner.pid'));
  const owner = lock.holder();
  // In a restarted container, this very process can have the pid and command line of the last owner.
  if (owner && owner !== process.pid) throw new Error(`${dir} is in use by process ${owner}`);
  lock.write(process.pid, commandLineOf(process.pid));
  const stack = await startServers(dir, 'stop', password);
  return { ...stack, stop: () => stack.stop().then(() => lock.remove()) };
}

/** A stack whose data goes when it stops. */
export async function startTemporaryStack(): Promise<Stack> {
  const dir = mkdtempSync(join(tmpdir(), 'surehook-'));
  const stack = await startServers(dir, 'kill');
  return { ...stack, stop: () => stack.stop().then(() => rmSync(dir, { recursive: true })) };
}

async function startServers(dir: string, end: 'stop' | 'kill', password?: string): Promise<Stack> {
  const missing = missingOf(SERVER_PROGRAMS);
  if (missing.length > 0) {
    if (dockerAnswers()) return startContainers(password);
    await installPrograms(missing, 'a Docker engine');
  }
  if (!existsSync(jarsDir(KAFKA_POM))) await step('Fetching Kafka with Maven (once)', () => resolveJars(KAFKA_POM));
  const [kafka, postgres] = await Promise.all([
    step('Starting Kafka', () => LocalKafka.start({ dir: join(dir, 'kafka') })),
    step('Starting Postgres', () => LocalPostgres.start({ dir: join(dir, 'postgres'), password })),
  ]);
  return {
    databaseUrl: postgres.url,
    brokers: kafka.brokers,
    servers: [postgres, ...kafka.nodes],
    stop: async () => void (await Promise.all([postgres[end](), kafka[end]()])),
  };
}
