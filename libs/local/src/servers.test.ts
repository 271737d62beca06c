import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'pg';
import { eventually } from '#surehook/testing';
import { Child, LocalPostgres, PACKAGE_ROOT } from '.';
import { installCommand, SERVER_PROGRAMS } from './install-programs';
import { commandLineOf, PidFile } from './pid-file';

// mkdtemp gives 0700, which the postgres user cannot walk through when this runs as root.
const root = mkdtempSync(join(tmpdir(), 'surehook é '));
afterAll(() => rmSync(root, { recursive: true }));

async function query(url, text) {
  const client = new Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

it('runs a durable Postgres that keeps its rows through a stop, a crash and a forgetful owner', async () => {
  const options = { dir: join(root, 'postgres'), password: 'p@ss' };
  const first = await LocalPostgres.start(options);
  const settings = `SELECT current_setting('wal_level') AS wal, current_setting('fsync') AS fsync`;
  expect(await query(first.url, settings)).toEqual([{ wal: 'logical', fsync: 'on' }]);
  await expect(query(first.url.replace('p%40ss', 'guess'), 'SELECT 1')).rejects.toThrow('password');

  await query(first.url, 'CREATE TABLE kept AS SELECT 1 AS n');
  await first.stop();
  await first.start();
  await query(first.url, 'INSERT INTO kept VALUES (2)');
  await first.kill();
  await first.start();

  const second = await LocalPostgres.start(options);
  await first.exited;
  expect(await query(second.url, 'SELECT n FROM kept ORDER BY n')).toEqual([{ n: 1 }, { n: 2 }]);
  await second.stop();
});

it('ends a program whose owner is killed', async () => {
  const script = `console.log(new (require('#surehook/local').Child)('sleep', ['600']).pid + '.')`;
  const owner = new Child(process.execPath, ['-e', script], { cwd: PACKAGE_ROOT });
  const pid = Number((await owner.printed(/(\d+)\./))[1]);
  expect(commandLineOf(pid)).toBe('sleep 600');
  await owner.stop('SIGKILL');
  await eventually(() => expect(commandLineOf(pid)).not.toBe('sleep 600'));
});

it('leaves alone a stranger that has a recorded pid', async () => {
  const stranger = new Child('sleep', ['600']);
  const pidFile = new PidFile(join(root, 'reused.pid'));
  pidFile.write(stranger.pid, 'postgres');
  await pidFile.evict('SIGKILL');
  expect(commandLineOf(stranger.pid)).toBe('sleep 600');
  await stranger.stop();
});

it('quotes a program that ends before it is ready, or does not exist', async () => {
  await expect(new Child('sh', ['-c', 'echo no disk >&2']).printed(/ready/)).rejects.toThrow('no disk');
  await expect(new Child('no-such-program', []).succeeded()).rejects.toThrow('ENOENT');
});

it('names one command that installs just what is missing', () => {
  const [postgres, java, maven] = SERVER_PROGRAMS;
  expect(installCommand('apt-get', [postgres], false)).toBe(
    'sudo apt-get update && sudo apt-get install -y --no-install-recommends postgresql',
  );
  expect(installCommand('brew', [java, maven, { name: 'ps', 'apt-get': 'procps' }], false)).toBe(
    'brew install openjdk@21 maven',
  );
  expect(installCommand('micromamba', [java, maven], true)).toBe(
    "micromamba create -y -p '/usr/local/opt/surehook-openjdk-maven' -c conda-forge openjdk maven",
  );
});
