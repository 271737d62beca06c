import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import { Child, ChildOptions } from './child';
import { freePort } from './free-port';
import { findPostgres } from './programs';
import { Launch, Server } from './server';

export interface PostgresOptions {
  dir: string;
  /** Of the `postgres` role, set when the cluster is created. Without one, loopback connections are trusted. */
  password?: string;
  /** Added to, or replacing, the server's settings. */
  settings?: Record<string, string | number>;
  /** The folder of `postgres` and `initdb`, to run a particular version. The machine's own by default. */
  bin?: string;
}

/** How a Postgres program reaches a cluster's directory, and as whom it runs. */
interface Access {
  path: string;
  options: ChildOptions;
}

// fsync and synchronous_commit keep their durable defaults.
export const POSTGRES_SETTINGS = {
  listen_addresses: '127.0.0.1',
  unix_socket_directories: '',
  lc_messages: 'C',
  wal_level: 'logical',
  max_connections: 300,
  max_replication_slots: 50,
  max_wal_senders: 50,
  shared_buffers: '256MB',
  max_wal_size: '2GB',
  random_page_cost: 1.1,
  jit: 'off',
};

/** A private cluster, run from the machine's own binaries. */
export class LocalPostgres extends Server {
  private access?: Access;

  private constructor(
    private readonly options: PostgresOptions,
    readonly port: number,
  ) {
    // SIGQUIT is Postgres's own crash: every process exits at once, with no checkpoint.
    super(resolve(options.dir), { stop: 'SIGINT', abort: 'SIGQUIT' });
  }

  static async start(options: PostgresOptions): Promise<LocalPostgres> {
    const postgres = new LocalPostgres(options, await freePort());
    await postgres.start();
    return postgres;
  }

  get url(): string {
    const password = this.options.password ? `:${encodeURIComponent(this.options.password)}` : '';
    return `postgres://postgres${password}@127.0.0.1:${this.port}/postgres`;
  }

  /**
   * Copies this cluster to `dir`, and runs the copy as a standby whose `application_name` is `standby`.
   * It streams from `sourcePort`, which may be that of a proxy.
   */
  async startStandby(dir: string, sourcePort = this.port): Promise<LocalPostgres> {
    const primary_conninfo = `${Object.assign(new URL(this.url), { port: sourcePort })}?application_name=standby`;
    const settings = { ...this.options.settings, primary_conninfo, wal_retrieve_retry_interval: '200ms' };
    const standby = new LocalPostgres({ ...this.options, dir, settings, bin: this.bin() }, await freePort());
    await standby.run('pg_basebackup', 'data', '--dbname', this.url, '--checkpoint=fast', '--no-sync');
    fs.writeFileSync(join(standby.dir, 'data/standby.signal'), '');
    await standby.start();
    return standby;
  }

  /** Makes a standby the primary, once it has applied all that it received. */
  promote(): Promise<void> {
    return this.run('pg_ctl', 'data', 'promote', '--wait');
  }

  protected async prepare(): Promise<Launch> {
    const { path, options } = this.reach();
    if (!this.major()) await this.createCluster();

    // Its server is gone, but Postgres would trust this file if another process, or a zombie, now had that pid.
    fs.rmSync(join(this.dir, 'data/postmaster.pid'), { force: true });
    const settings = {
      ...POSTGRES_SETTINGS,
      ...this.options.settings,
      port: this.port,
      'surehook.directory': this.dir,
    };
    return {
      command: join(this.bin(), 'postgres'),
      args: ['-D', join(path, 'data'), ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`)],
      options,
      ready: /ready to accept (read-only )?connections/,
    };
  }

  // Built beside its final place, so that an interrupted first start leaves nothing half made.
  private async createCluster(): Promise<void> {
    const { path } = this.reach();
    const { password } = this.options;
    const [draft, passwordFile] = [join(this.dir, 'draft'), join(this.dir, 'password')];
    fs.rmSync(draft, { recursive: true, force: true });
    fs.writeFileSync(passwordFile, password ?? '');
    const auth = password ? ['--auth=scram-sha-256', `--pwfile=${join(path, 'password')}`] : ['--auth=trust'];
    const sync = this.options.settings?.fsync === 'off' ? ['--no-sync'] : [];
    await this.run('initdb', 'draft', '--username=postgres', '--encoding=UTF8', '--locale=C', ...auth, ...sync);
    fs.rmSync(passwordFile);
    fs.renameSync(draft, join(this.dir, 'data'));
  }

  /** Runs one of Postgres's programs on a data folder inside this server's directory. */
  private run(program: string, folder: string, ...args: string[]): Promise<void> {
    const { path, options } = this.reach();
    return new Child(join(this.bin(), program), ['-D', join(path, folder), ...args], options).succeeded();
  }

  private reach(): Access {
    fs.mkdirSync(this.dir, { recursive: true, mode: 0o700 });
    return (this.access ??= unprivilegedAccess(this.dir));
  }

  /** The version that made the data, if there is any yet. */
  private major(): number | undefined {
    const versionFile = join(this.dir, 'data/PG_VERSION');
    return fs.existsSync(versionFile) ? Number(fs.readFileSync(versionFile, 'utf8')) : undefined;
  }

  private bin(): string {
    const major = this.major();
    const bin = this.options.bin ?? findPostgres(major);
    if (!bin) throw new Error(`Postgres ${major ?? '15 or later'} is needed for ${this.dir}, and is not installed`);
    return bin;
  }
}

/**
 * Postgres refuses to run as root, and another user may not be able to walk to `dir` (under /root, say).
 * An inherited descriptor reaches it without opening up the folders above.
 */
function unprivilegedAccess(dir: string): Access {
  // The user's PG* variables and locale are meant for other servers.
  const env = { PATH: process.env.PATH, LC_ALL: 'C' };
  if (process.getuid?.() !== 0) return { path: dir, options: { env } };
  const user = /^postgres:/m.test(fs.readFileSync('/etc/passwd', 'utf8')) ? 'postgres' : 'nobody';
  const id = (flag: string): number => Number(execFileSync('id', [flag, user], { encoding: 'utf8' }));
  const [uid, gid] = [id('-u'), id('-g')];
  fs.chownSync(dir, uid, gid);
  const stdio = ['ignore' as const, 'pipe' as const, 'pipe' as const, fs.openSync(dir, 'r')];
  return { path: '/proc/self/fd/3', options: { env, uid, gid, cwd: '/', stdio } };
}
