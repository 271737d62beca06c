import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Child } from './child';
import { freePort } from './free-port';
import type { Program } from './install-programs';
import { copiesOf } from './programs';
import { type Launch, Server } from './server';

/** Not the command of that name on Debian's PATH, which switches to the system's user and directories. */
const DEBIAN_SCRIPT = '/usr/lib/rabbitmq/bin/rabbitmq-server';

export const RABBITMQ: Program = { name: 'rabbitmq-server', 'apt-get': 'rabbitmq-server', brew: 'rabbitmq' };

export interface RabbitMqOptions {
  dir: string;
  /** Lines of `rabbitmq.conf`. */
  settings?: Record<string, string | number | boolean>;
  plugins?: string[];
}

/** A private RabbitMQ on loopback, for tests and the benchmark. */
export class LocalRabbitMq extends Server {
  private epmd?: Child;

  private constructor(
    readonly port: number,
    private readonly options: RabbitMqOptions,
  ) {
    super(options.dir, { stop: 'SIGTERM', abort: 'SIGKILL' });
  }

  static async start(options: RabbitMqOptions): Promise<LocalRabbitMq> {
    const server = new LocalRabbitMq(await freePort(), options);
    await server.start().catch(async (error) => {
      await server.kill();
      throw error;
    });
    return server;
  }

  override async kill(): Promise<void> {
    await super.kill();
    await this.epmd?.stop('SIGKILL');
  }

  override async stop(): Promise<void> {
    await super.stop();
    await this.epmd?.stop('SIGKILL');
  }

  protected async prepare(): Promise<Launch> {
    const command = existsSync(DEBIAN_SCRIPT) ? DEBIAN_SCRIPT : copiesOf('rabbitmq-server')[0];
    if (!command) throw new Error('RabbitMQ is needed, and is not installed');
    const { dir, settings, plugins = [] } = this.options;
    const lines = Object.entries({ 'listeners.tcp.1': `127.0.0.1:${this.port}`, ...settings });
    mkdirSync(dir, { recursive: true });
    writeFileSync(join(dir, 'rabbitmq.conf'), lines.map((entry) => `${entry.join(' = ')}\n`).join(''));
    writeFileSync(join(dir, 'plugins'), `[${plugins}].\n`);
    const env = {
      PATH: process.env.PATH,
      LANG: 'C.UTF-8',
      HOME: dir,
      ERL_EPMD_ADDRESS: '127.0.0.1',
      ERL_EPMD_PORT: String(await freePort()),
      ERL_AFLAGS: '-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}',
      RABBITMQ_NODENAME: 'rabbit@localhost',
      RABBITMQ_DIST_PORT: String(await freePort()),
      RABBITMQ_CONF_ENV_FILE: join(dir, 'none'),
      RABBITMQ_CONFIG_FILE: join(dir, 'rabbitmq.conf'),
      RABBITMQ_ENABLED_PLUGINS_FILE: join(dir, 'plugins'),
      RABBITMQ_MNESIA_BASE: join(dir, 'data'),
      RABBITMQ_LOG_BASE: dir,
      RABBITMQ_LOGS: '-',
      // Makes the script become the server, so that a signal reaches it.
      RUNNING_UNDER_SYSTEMD: 'true',
    };
    // Erlang would start its name server as a daemon, which outlives everything. So it is given one of ours.
    this.epmd = new Child('epmd', ['-d'], { env });
    await this.epmd.printed(/epmd running/);
    return { command, args: ['-surehook_dir', dir], options: { cwd: dir, env }, ready: /Server startup complete/ };
  }
}
