import { execFileSync, execSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '#surehook/local';
import { ApiClient, eventually, listen, runCli, spawnCli } from '#surehook/testing';

// One data directory goes through a life: each test starts where the last one ended.
const cwd = mkdtempSync(join(tmpdir(), 'surehook dev '));
let dev, port, api;

async function startDev() {
  dev = spawnCli(['dev', '--port', String(port)], {}, { cwd });
  const [curl] = await dev.printed(/^curl .*\n/m);
  api = new ApiClient(`http://127.0.0.1:${port}`, /Admin key +(\S+)/.exec(dev.output)[1]);
  return curl;
}

function livingProcesses() {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' }).trim().split('\n');
  const all = rows.map((row) => row.trim().split(/\s+/)).filter(([, , state]) => !state.startsWith('Z'));
  return all.map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

function descendantsOf(ancestor, processes = livingProcesses()) {
  const children = processes.filter(({ parent }) => parent === ancestor);
  return children.flatMap(({ pid }) => [pid, ...descendantsOf(pid, processes)]);
}

const survivors = (pids) => livingProcesses().filter(({ pid }) => pids.includes(pid));
const sequences = async () => (await api.list('/v1/events', { tenant_id: 'sample' })).map((event) => event.sequence);

beforeAll(async () => {
  port = await freePort();
  const settings = ['SUREHOOK_API_VERSION=2026-06-01', 'SUREHOOK_DATABASE_URL=postgres://127.0.0.1:1/theirs'];
  writeFileSync(join(cwd, '.env'), `\ufeff${settings.join('\r\n')}\r\n`);
});

afterAll(async () => {
  await dev?.stop();
  rmSync(cwd, { recursive: true });
});

it('delivers a verified sample under the settings of .env, and prints a curl line that works as pasted', async () => {
  const curl = await startDev();
  expect(dev.output).toMatch(
    /signature verified[^]*"api_version":"2026-06-01"[^]*Portal +http[^]*Admin key[^]*\ncurl /,
  );

  const { id } = JSON.parse(execSync(curl, { encoding: 'utf8', stdio: 'pipe' }));
  await dev.printed(new RegExp(`signature verified.*\n.*${id}`));
});

it.each([
  ['a data directory in use', async () => ['--port', '0'], {}, /\.surehook is in use by process \d+/],
  ['a taken port', async () => ['--port', `${await listen(createServer().unref())}`], {}, /choose one with --port/],
  ['a bad setting', async () => [], { SUREHOOK_TIMEOUT: 'soon' }, /SUREHOOK_TIMEOUT/],
])('refuses %s before it starts anything', async (_, flags, env, message) => {
  const { code, stderr } = await runCli(['dev', ...(await flags())], env, { cwd });
  expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/Starting|\n +at /);
});

it('recovers from kill -9 with its data and its key', async () => {
  const [started, { key }] = [descendantsOf(dev.pid), api];
  await dev.stop('SIGKILL');
  await startDev();

  expect(dev.output).toContain('signature verified');
  expect(api.key).toBe(key);
  expect(await sequences()).toEqual([1, 2, 3]);
  await eventually(() => expect(survivors(started)).toEqual([]));
});

it('leaves no process behind after Ctrl-C', async () => {
  const started = descendantsOf(dev.pid);
  expect(started.length).toBeGreaterThan(3);
  dev.signal('SIGINT');
  expect(await dev.stop('SIGINT')).toBe(0);
  expect(survivors(started)).toEqual([]);
});

it('leaves none when Ctrl-C comes in the middle of the start', async () => {
  dev = spawnCli(['dev', '--port', '0'], {}, { cwd });
  await dev.printed(/Starting Postgres: done/);
  const started = descendantsOf(dev.pid);
  expect(await dev.stop('SIGINT')).toBe(0);
  expect(survivors(started)).toEqual([]);
});
