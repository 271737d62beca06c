import { randomBytes } from 'node:crypto';
import { SERVICES, type ServiceName } from '#surehook/domain';
import { Child, freePort } from '#surehook/local';
import { REQUIRED_SECRETS, usesSecret } from '#surehook/runtime';
import { ApiClient, Json } from './api-client';
import { CliResult, Env, runCli, spawnCli } from './cli';
import { dropTopics } from './drop-topics';
import { startGateway } from './gateway';
import { startNginx } from './nginx';
import { ServiceProcess } from './service-process';
import { sharedKafkaBrokers } from './shared-servers';
import { createDatabase, TestDatabase } from './test-database';
import { uniqueName } from './unique-name';

export interface InstallOptions {
  /** Over the test defaults; `undefined` unsets one. */
  env?: Env;
  /**
   * One process for each entry, behind a gateway, after `surehook migrate`. An entry may name several services, with
   * spaces between. Without this option there is one `serve all`.
   */
  services?: readonly string[];
  /** Real nginx with the shipped rules, in place of the harness's gateway. It knows only the first processes. */
  gateway?: 'nginx';
  /** Dropped when the install stops. A new one on the shared Postgres by default. */
  database?: TestDatabase;
  brokers?: string;
  /** Starts every topic's name; the topics are deleted when the install stops. */
  prefix?: string;
}

/** A Surehook with a database and topics of its own, run from the built command. */
export class Install {
  readonly processes: ServiceProcess[] = [];
  readonly adminKey: string;
  readonly api: ApiClient;
  readonly url: string;
  readonly env: Env;
  /** A built checkout, such as an earlier release, for the commands and processes that are started from now on. */
  checkout?: string;
  private gateway?: { stop(): unknown };

  constructor(
    readonly database: TestDatabase,
    readonly brokers: string,
    readonly prefix: string,
    readonly port: number,
    env?: Env,
  ) {
    this.url = `http://127.0.0.1:${port}`;
    this.env = {
      SUREHOOK_DATABASE_URL: database.url,
      SUREHOOK_KAFKA_BROKERS: brokers,
      SUREHOOK_KAFKA_PREFIX: prefix,
      SUREHOOK_KAFKA_PARTITIONS: '2',
      SUREHOOK_KAFKA_SESSION_TIMEOUT: '6s',
      SUREHOOK_ADMIN_KEY: randomBytes(24).toString('hex'),
      SUREHOOK_ENCRYPTION_KEYS: randomBytes(32).toString('base64'),
      SUREHOOK_EGRESS_ALLOW: '127.0.0.0/8,::1/128',
      SUREHOOK_PORT: String(port),
      SUREHOOK_PUBLIC_URL: this.url,
      ...env,
    };
    this.adminKey = this.env.SUREHOOK_ADMIN_KEY!;
    this.api = new ApiClient(this.url, this.adminKey);
  }

  async start(services?: readonly string[], gateway?: 'nginx'): Promise<void> {
    if (!services) return this.track(new ServiceProcess('all', this.port, [], { ...this.env })).start();
    await this.spawn('migrate').succeeded();
    await Promise.all(services.map((name) => this.add(name)));
    this.gateway = await (gateway === 'nginx' ? startNginx : startGateway)(this.port, this.processes);
  }

  /** Starts one more process, such as a second copy of a service. */
  async add(name: string, env?: Env): Promise<ServiceProcess> {
    const added = this.track(
      new ServiceProcess(name, await freePort(), ['--no-migrate'], { ...this.envOf(name), ...env }),
    );
    await added.start();
    return added;
  }

  /** The first process that runs this service. */
  service(name = 'all'): ServiceProcess {
    const found = this.processes.find((candidate) => candidate.name === name || candidate.runs(name));
    if (!found) throw new Error(`No process of this install runs ${name}`);
    return found;
  }

  /** Runs a command with this install's settings, to its end. */
  cli(...args: string[]): Promise<CliResult> {
    return runCli(args, this.env, { checkout: this.checkout });
  }

  spawn(...args: string[]): Child {
    return spawnCli(args, this.env, { checkout: this.checkout });
  }

  sql(text: string, values?: unknown[]): Promise<Json[]> {
    return this.database.sql(text, values);
  }

  get logs(): string {
    return this.processes.map(({ name, logs }) => `--- ${name}\n${logs}`).join('\n');
  }

  async stop(): Promise<void> {
    await Promise.all(this.processes.map((running) => running.kill()));
    await this.gateway?.stop();
    await Promise.all([this.database.drop(), dropTopics(this.prefix, this.brokers)]);
  }

  /** Without the secrets that its services do not use, which shows that they need none. A past release needs all. */
  private envOf(name: string): Env {
    if (name === 'all' || this.checkout) return this.env;
    const services = name.split(' ') as ServiceName[];
    const unused = REQUIRED_SECRETS.filter((secret) => !usesSecret(services, secret));
    return { ...this.env, ...Object.fromEntries(unused.map((secret) => [secret, undefined])) };
  }

  private track(added: ServiceProcess): ServiceProcess {
    added.checkout = this.checkout;
    this.processes.push(added);
    return added;
  }
}

/** An install with nothing migrated or running yet. */
export async function createInstall(options: InstallOptions = {}): Promise<Install> {
  const { database = await createDatabase(), brokers = sharedKafkaBrokers(), prefix = uniqueName(), env } = options;
  return new Install(database, brokers, prefix, await freePort(), env);
}

export async function startSurehook(options: InstallOptions = {}): Promise<Install> {
  const install = await createInstall(options);
  try {
    const asInCompose = !options.services && process.env.SUREHOOK_TEST_GATEWAY === 'nginx';
    await (asInCompose ? install.start(SERVICES, 'nginx') : install.start(options.services, options.gateway));
    return install;
  } catch (error) {
    await install.stop();
    throw error;
  }
}
