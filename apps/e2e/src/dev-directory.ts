import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '#surehook/local';
import { ApiClient, spawnCli } from '#surehook/testing';

export const cwd = mkdtempSync(join(tmpdir(), 'surehook dev '));
export let dev, port, api;

export function spawnDev(port) {
  dev = spawnCli(['dev', '--port', String(port)], {}, { cwd });
}

export async function startDev() {
  spawnDev(port);
  const [curl] = await dev.printed(/^curl .*\n/m);
  api = new ApiClient(`http://127.0.0.1:${port}`, /Admin key +(\S+)/.exec(dev.output)[1]);
  return curl;
}

function livingProcesses() {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' }).trim().split('\n');
  const all = rows.map((row) => row.trim().split(/\s+/)).filter(([, , state]) => !state.startsWith('Z'));
  return all.map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

export function descendantsOf(ancestor, processes = livingProcesses()) {
  const children = processes.filter(({ parent }) => parent === ancestor);
  return children.flatMap(({ pid }) => [pid, ...descendantsOf(pid, processes)]);
}

export const survivors = (pids) => livingProcesses().filter(({ pid }) => pids.includes(pid));
export const sequences = async () =>
  (await api.list('/v1/events', { tenant_id: 'sample' })).map((event) => event.sequence);

/** For the tests of one file: one data directory, which each test finds as the last one left it. */
export function useDevDirectory() {
  beforeAll(async () => {
    port = await freePort();
    const settings = ['SUREHOOK_API_VERSION=2026-06-01', 'SUREHOOK_DATABASE_URL=postgres://127.0.0.1:1/theirs'];
    writeFileSync(join(cwd, '.env'), `\ufeff${settings.join('\r\n')}\r\n`);
  });
  afterAll(async () => {
    await dev?.stop();
    rmSync(cwd, { recursive: true });
  });
}
