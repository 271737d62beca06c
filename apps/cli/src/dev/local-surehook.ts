import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import * as local from '#surehook/local';
import { OperatorError, Settings } from '#surehook/runtime';
import { devEnvironment } from './dev-environment';
import { keptSecrets, newSecrets } from './dev-secrets';
import { originOf } from './origin-of';

export interface LocalOptions {
  /** Without one, the data is thrown away at the end. */
  dataDir?: string;
  /** 0 picks a free one. */
  port?: number;
  /** Settings that win over the user's. */
  env?: NodeJS.ProcessEnv;
}

export interface LocalSurehook {
  url: string;
  adminKey: string;
  /** The environment that the services run with. */
  env: NodeJS.ProcessEnv;
}

const BIN = join(local.PACKAGE_ROOT, 'apps/cli/bin/surehook.js');
const NOT_STARTED_YET = { databaseUrl: 'postgres://127.0.0.1/unused', brokers: '127.0.0.1:1' };

/**
 * Runs `use` against every service on a private Postgres and Kafka, and stops them all when it ends, when one of them
 * dies, or on Ctrl-C. Gives undefined after Ctrl-C, and `use` is then still running: the caller ends the process.
 */
export async function withLocalSurehook<T>(
  options: LocalOptions,
  use: (surehook: LocalSurehook) => Promise<T>,
): Promise<T | undefined> {
  // The handlers stay: under npm one Ctrl-C arrives twice, and the second must not cut the shutdown short.
  const interrupted = new Promise<undefined>((settle) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => settle(undefined));
  });
  const started: { stop(): Promise<unknown> }[] = [];
  try {
    return await Promise.race([startAndUse(options, use, started), interrupted]);
  } finally {
    for (const part of started.reverse()) await part.stop();
    await local.abortChildren();
  }
}

async function startAndUse<T>(
  { dataDir, port: wantedPort, env: overrides }: LocalOptions,
  use: (surehook: LocalSurehook) => Promise<T>,
  started: { stop(): Promise<unknown> }[],
): Promise<T> {
  const user = { ...process.env, ...overrides };
  const secrets = dataDir ? await forOperator(async () => keptSecrets(dataDir)) : newSecrets();
  // Checked first, so that a bad setting costs no wait for Kafka.
  const settings = new Settings(devEnvironment(user, secrets, NOT_STARTED_YET)).env;
  const port = await choosePort(settings.SUREHOOK_HOST, wantedPort ?? settings.SUREHOOK_PORT);

  const stack = await forOperator(() =>
    dataDir ? local.startStack(resolve(dataDir), secrets.databasePassword) : local.startTemporaryStack(),
  );
  started.push(stack);
  const env = { ...devEnvironment(user, secrets, stack), SUREHOOK_PORT: String(port) };
  const services = new local.Child(process.execPath, [BIN, 'serve', 'all'], { env, stdio: ['ignore', 2, 2] });
  started.push(services);

  const url = originOf(settings.SUREHOOK_HOST, port);
  const ready = local.step('Starting Surehook', async () => {
    while (!(await isReady(url))) await delay(100, undefined, { ref: false });
  });
  return Promise.race([
    ready.then(() => use({ url, adminKey: settings.SUREHOOK_ADMIN_KEY!, env })),
    services.exited.then(() => fail('The services stopped; their last words are above')),
    ...stack.servers.map((server) => server.exited.then(() => fail(`A server stopped; see ${server.logFile}`))),
  ]);
}

async function choosePort(host: string, port: number): Promise<number> {
  if (port === 0) return local.freePort();
  if (await local.isPortFree(port, host)) return port;
  return fail(`Cannot listen on ${host}:${port}. If another program has that port, choose one with --port`);
}

async function isReady(url: string): Promise<boolean> {
  const response = await fetch(`${url}/readyz`).catch(() => undefined);
  await response?.arrayBuffer();
  return response?.ok ?? false;
}

/** A fault in the machine's programs or folders is the user's to cure, and needs no stack trace. */
function forOperator<T>(work: () => Promise<T>): Promise<T> {
  return work().catch((error: Error) => fail(error.message));
}

function fail(message: string): never {
  throw new OperatorError(message);
}
