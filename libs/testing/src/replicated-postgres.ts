import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'pg';
import { LocalPostgres, PostgresOptions } from '#surehook/local';
import { Json } from './api-client';
import { dumpDatabase, restoreDatabase } from './backup';
import { eventually } from './eventually';
import { TcpProxy } from './tcp-proxy';

export interface ReplicatedOptions extends Pick<PostgresOptions, 'settings' | 'bin'> {
  /** Starts with a standby of this kind. Without one, call `addStandby` when it is needed. */
  standby?: 'synchronous' | 'asynchronous';
}

/** A primary and its standby, behind one address that follows a failover. */
export class ReplicatedPostgres {
  standby?: LocalPostgres;
  private standbysMade = 0;

  private constructor(
    private readonly dir: string,
    public primary: LocalPostgres,
    /** Between clients and the primary. */
    readonly front: TcpProxy,
    /** Between the standby and the primary. `cut` it, and the standby falls behind. */
    readonly link: TcpProxy,
  ) {}

  static async start({ standby, settings, bin }: ReplicatedOptions = {}): Promise<ReplicatedPostgres> {
    const dir = mkdtempSync(join(tmpdir(), 'surehook-replicated-'));
    // The standby has no slot, so the primary must keep the log that it misses while the link is cut.
    const options = { dir: join(dir, 'first'), bin, settings: { wal_keep_size: '512MB', ...settings } };
    const primary = await LocalPostgres.start(options);
    const [front, link] = [await TcpProxy.start(primary.port), await TcpProxy.start(primary.port)];
    const postgres = new ReplicatedPostgres(dir, primary, front, link);
    if (standby) await postgres.addStandby(standby);
    return postgres;
  }

  /** A superuser's URL, which always leads to the current primary. */
  get url(): string {
    return this.front.reroute(this.primary.url);
  }

  /** Gives the primary a new standby: for the first time, or again after a failover. */
  async addStandby(kind: 'synchronous' | 'asynchronous'): Promise<void> {
    if (this.standby) throw new Error('There is a standby already');
    this.link.retarget(this.primary.port);
    this.link.restore();
    this.standby = await this.primary.startStandby(join(this.dir, `standby-${++this.standbysMade}`), this.link.port);
    if (kind === 'synchronous') {
      // Set after the copy was taken, so that the standby does not wait for one of its own once promoted.
      await this.sql(`ALTER SYSTEM SET synchronous_standby_names = 'standby'`);
      await this.sql('SELECT pg_reload_conf()');
    }
    await this.standbyHas(`state = 'streaming' AND sync_state = '${kind === 'synchronous' ? 'sync' : 'async'}'`);
  }

  /** Resolves once the standby has everything that the primary has committed so far. */
  async caughtUp(): Promise<void> {
    const [{ lsn }] = await this.sql('SELECT pg_current_wal_flush_lsn() AS lsn');
    await this.standbyHas(`flush_lsn >= '${lsn}'`);
  }

  /** Kills the primary, unless it is dead already, promotes the standby, and sends clients there. */
  async failOver(): Promise<void> {
    const { primary, standby } = this;
    if (!standby) throw new Error('There is no standby to promote');
    await primary.kill();
    await standby.promote();
    [this.primary, this.standby] = [standby, undefined];
    this.front.retarget(standby.port);
    rmSync(primary.dir, { recursive: true });
  }

  /** Takes a `pg_dump` of a database, in place of the last one taken. */
  dump(database: string): Promise<void> {
    return dumpDatabase(this.directUrl(database), join(this.dir, 'dump.sql'));
  }

  /** Makes the database anew from the last dump. Cut `front` first, or clients would find it half made. */
  restore(database: string): Promise<void> {
    return restoreDatabase(this.primary.url, database, join(this.dir, 'dump.sql'));
  }

  /**
   * Postgres logs a sequence up to 32 numbers ahead, and a promoted standby goes on from there. This logs each where
   * it stands, so that the very next number is given out twice, with no need to use up 32 first.
   */
  async logSequences(database: string): Promise<void> {
    const alterEach = `DO $$ DECLARE each regclass; BEGIN
      FOR each IN SELECT seqrelid FROM pg_sequence LOOP EXECUTE format('ALTER SEQUENCE %s CACHE 1', each); COMMIT; END LOOP;
    END $$`;
    await this.sql(alterEach, database);
  }

  /** Runs a statement on the primary, past the proxy. */
  async sql(text: string, database = 'postgres'): Promise<Json[]> {
    const client = new Client(this.directUrl(database));
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  }

  async stop(): Promise<void> {
    await Promise.all([this.primary.kill(), this.standby?.kill(), this.front.close(), this.link.close()]);
    rmSync(this.dir, { recursive: true });
  }

  private directUrl(database: string): string {
    return Object.assign(new URL(this.primary.url), { pathname: database }).href;
  }

  private async standbyHas(condition: string): Promise<void> {
    const query = `SELECT FROM pg_stat_replication WHERE application_name = 'standby' AND ${condition}`;
    await eventually(async () => (await this.sql(query)).length > 0);
  }
}
