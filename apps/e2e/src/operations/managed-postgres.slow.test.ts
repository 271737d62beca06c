import { spawnSync } from 'node:child_process';
import { chmodSync, chownSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { condaBin, LocalPostgres } from '#surehook/local';
import { Database } from '#surehook/postgres';
import { Settings } from '#surehook/runtime';
import {
  ApiClient,
  createDatabase,
  createInstall,
  eventually,
  runCli,
  selfSigned,
  SERVICES,
  startReceiver,
} from '#surehook/testing';
import { SourcesFile } from '../outbox-fixtures';

/** What a database may be set to for the sake of some other program. */
const ODD_DEFAULTS = [
  "DateStyle = 'SQL, DMY'",
  'IntervalStyle = sql_standard',
  "TimeZone = 'Asia/Kolkata'",
  'bytea_output = escape',
  'extra_float_digits = -10',
  'standard_conforming_strings = off',
  'quote_all_identifiers = on',
  'default_transaction_isolation = serializable',
  'search_path = nowhere',
  'lock_timeout = 1',
  "statement_timeout = '5s'",
];

describe.each([
  ["the machine's Postgres", async () => undefined],
  ['Postgres 18', () => condaBin('postgresql=18')],
])('%s, with a private CA, odd defaults and no superuser', (_, bin) => {
  const file = new SourcesFile();
  const [sockets, ca] = [join(file.dir, 'sockets'), join(file.dir, 'ca.pem')];
  let postgres, surehook, shop, receiver;

  const overTls = (role, database, query = `sslmode=require&sslrootcert=${ca}`, host = '127.0.0.1') =>
    `postgresql://${role}:p#ss?@${host}:${postgres.port}/${database}?${query}`;
  const overSocket = (role, database) =>
    `postgresql://${role}:p#ss?@/${database}?host=${sockets}&port=${postgres.port}&sslmode=require`;
  const psql = (url, input) => spawnSync('psql', [url, '-qv', 'ON_ERROR_STOP=1'], { input, encoding: 'utf8' });
  const open = (SUREHOOK_DATABASE_URL) => Database.open(new Settings({ ...surehook.env, SUREHOOK_DATABASE_URL }));
  const faults = async () => {
    const { checks } = JSON.parse((await surehook.cli('doctor', '--json')).stdout);
    return Object.fromEntries(checks.map(({ name, faults }) => [name, faults]));
  };

  /** The command fails and ends with a statement, which the administrator then runs. */
  async function needs(statement, ...args) {
    const { code, stderr } = await surehook.cli(...args);
    expect([code, stderr.trim().replace(/;$/, '').slice(-statement.length)]).toEqual([1, statement]);
    await surehook.sql(statement);
  }

  beforeAll(async () => {
    chmodSync(file.dir, 0o755);
    mkdirSync(sockets);
    chmodSync(sockets, 0o777);
    const dir = join(file.dir, 'postgres');
    const settings = { unix_socket_directories: sockets, shared_buffers: '32MB' };
    postgres = await LocalPostgres.start({ dir, password: 'super', bin: await bin(), settings });

    const { key, cert } = selfSigned('IP:127.0.0.1');
    writeFileSync(ca, cert);
    const hba = ['local all all', 'host all postgres 127.0.0.1/32', 'hostssl all all 127.0.0.1/32'];
    const files = { 'server.key': key, 'server.crt': cert, 'pg_hba.conf': hba.map((line) => `${line} md5\n`).join('') };
    for (const [name, text] of Object.entries(files)) {
      writeFileSync(join(dir, 'data', name), text, { mode: 0o600 });
      chownSync(join(dir, 'data', name), statSync(dir).uid, statSync(dir).gid);
    }

    [shop, receiver] = await Promise.all([createDatabase(postgres.url, 'shop'), startReceiver()]);
    surehook = await createInstall({ database: await createDatabase(postgres.url, 'hooks') });
    surehook.env.SUREHOOK_DATABASE_URL = overTls('admin', 'hooks');
    await shop.sql('ALTER SYSTEM SET ssl = on');
    await shop.sql(`
      SELECT pg_reload_conf();
      CREATE ROLE admin LOGIN CREATEDB PASSWORD 'p#ss?'; CREATE ROLE app LOGIN PASSWORD 'p#ss?';
      ALTER DATABASE shop OWNER TO admin; REVOKE CONNECT ON DATABASE hooks FROM PUBLIC; GRANT CONNECT ON DATABASE hooks TO admin;
      ${['hooks', 'shop'].flatMap((name) => ODD_DEFAULTS.map((each) => `ALTER DATABASE ${name} SET ${each}`)).join(';')}`);
    await eventually(() => psql(surehook.env.SUREHOOK_DATABASE_URL, 'SELECT').status === 0);
  }, 600_000);

  afterAll(async () => {
    await surehook?.stop();
    await Promise.all([shop?.pool.end(), receiver?.close()]);
    await postgres?.kill();
    file.remove();
  });

  it('names the cure for a URL that it cannot use, and each cure works', async () => {
    const [tls, byName] = [
      (query) => overTls('admin', 'hooks', query),
      (query) => overTls('admin', 'hooks', query, 'localhost'),
    ];
    await expect(open(tls('sslmode=require'))).rejects.toThrow(/add sslrootcert=.*sslmode=no-verify/);
    await expect(open(tls(''))).rejects.toThrow(/demands TLS, add sslmode=verify-full/);
    await expect(open(tls('sslrootcert=/absent.pem'))).rejects.toThrow(/absent.pem.*Correct the file/);
    await expect(open(byName(`sslmode=require&sslrootcert=${ca}`))).rejects.toThrow(/verify-ca&uselibpqcompat=true/);
    for (const url of [tls('sslmode=no-verify'), byName(`sslmode=verify-ca&uselibpqcompat=true&sslrootcert=${ca}`)]) {
      await (await open(url)).close();
    }
    const SUREHOOK_DATABASE_URL = surehook.env.SUREHOOK_DATABASE_URL.replace('p#ss?', 'wrong');
    expect(await runCli(['serve', 'control'], { ...surehook.env, SUREHOOK_DATABASE_URL })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^Cannot connect.*Correct the user or the password in the URL\n$/),
    });
  });

  it("keeps its own session settings beside the URL's", async () => {
    const options = encodeURIComponent('-c work_mem=5MB -c lock_timeout=7s -c DateStyle=German');
    const database = await open(`${overSocket('admin', 'hooks')}&options=${options}`);
    const read = `SELECT '2026-03-01T10:00:00Z'::timestamptz AS time, '\\x00ff'::bytea AS bytes, array_agg(current_setting(name)) AS settings
                  FROM unnest('{work_mem,lock_timeout,statement_timeout,enable_seqscan,transaction_isolation}'::text[]) name`;
    const rows = await Promise.all([database.query(read), database.hot.query(read)]).finally(() => database.close());
    for (const [{ time, bytes, settings }] of rows) {
      expect([time.toISOString(), bytes.toString('hex')]).toEqual(['2026-03-01T10:00:00.000Z', '00ff']);
      expect(settings).toEqual(['5MB', '7s', '0', 'off', 'read committed']);
    }
  });

  it('migrates, and names each statement that only an administrator may run', async () => {
    expect((await faults()).role).toEqual([
      expect.stringMatching(/GRANT CREATE ON DATABASE hooks TO admin$/),
      expect.stringMatching(/ALTER ROLE admin REPLICATION$/),
    ]);
    await needs('GRANT CREATE ON DATABASE hooks TO admin', 'migrate');
    await needs('ALTER ROLE admin REPLICATION', 'migrate');
    await needs('ALTER ROLE admin CREATEROLE', 'migrate', '--roles');
    await surehook.sql('ALTER DATABASE hooks OWNER TO admin; ALTER ROLE admin NOREPLICATION');
    await needs('ALTER ROLE hooks_relay REPLICATION', 'migrate', '--roles');
    expect(await surehook.sql("SELECT FROM pg_roles WHERE rolname LIKE 'hooks%'")).toHaveLength(SERVICES.length);
    await surehook.sql("ALTER ROLE hooks_relay PASSWORD 'p#ss?'");
    expect(await surehook.cli('migrate', '--roles')).toMatchObject({ code: 0, stderr: '' });
  });

  it('sets up outboxes that the application can write to, and delivers from them', async () => {
    const inSchema = `&options=${encodeURIComponent('-c search_path=billing')}`;
    const outboxes = [
      { name: 'tailed', table: 'billing.tailed', url: overTls('reader', 'shop') },
      { name: 'polled', table: 'billing.polled', url: overSocket('reader', 'shop') + inSchema, mode: 'poll' },
    ];
    surehook.env.SUREHOOK_SOURCES = file.write(outboxes);
    const script = (await surehook.cli('outbox', 'sql', '--app-role', 'app')).stdout;
    const first = psql(overTls('admin', 'shop'), script);
    expect(first).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('run: ALTER ROLE "reader" REPLICATION;'),
    });
    await shop.sql("ALTER ROLE reader REPLICATION PASSWORD 'p#ss?'");
    const again = psql(overTls('admin', 'shop'), script);
    expect(again).toMatchObject({ status: 0, stderr: expect.not.stringContaining('administrator') });

    file.write([outboxes[0], { ...outboxes[1], table: 'polled' }]);
    surehook.env.SUREHOOK_RETRY_SCHEDULE = '100ms';
    const [main] = await Promise.all([
      surehook.add('control ingest delivery scheduler history recovery'),
      surehook.add('relay', { SUREHOOK_DATABASE_URL: overSocket('hooks_relay', 'hooks') }),
    ]);
    const api = new ApiClient(main.url, surehook.adminKey);
    const hook = receiver.at().answerWith(500, 204);
    await api.createEndpoint({ tenant_id: 'acme', url: hook.url });
    const insert = ({ name }) => `INSERT INTO billing.${name} (event_id, tenant_id, event_type, payload, created_at)
                                  VALUES ('${name}', 'acme', 'paid', '{}', '2026-03-01T10:00:00Z');`;
    expect(psql(overTls('app', 'shop'), outboxes.map(insert).join(''))).toMatchObject({ status: 0, stderr: '' });

    for (const { name } of outboxes) {
      expect(Date.parse(JSON.parse((await hook.requestFor(name)).body).created)).toBe(Date.parse('2026-03-01T10:00Z'));
    }
    await eventually(async () => expect(await api.list('/v1/deliveries', { status: 'succeeded' })).toHaveLength(2));
    expect(Object.values(await faults()).flat()).toEqual([]);
    expect(surehook.logs).not.toMatch(/"level":"error"|Warning/);
  });

  it("uses Amazon's role for replication, where there is one", async () => {
    await shop.sql('CREATE ROLE rds_replication; GRANT rds_replication TO admin WITH ADMIN OPTION');
    const script = (await runCli(['outbox', 'sql', '--table', 'billing.third', '--role', 'third'])).stdout;
    expect(psql(overTls('admin', 'shop'), script).stderr).not.toMatch(/ERROR|administrator/);
    expect(await shop.sql("SELECT WHERE pg_has_role('third', 'rds_replication', 'USAGE')")).toHaveLength(1);
  });
});
