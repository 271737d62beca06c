import { spawnSync } from 'node:child_process';
import { createServer } from 'node:net';
import {
  createInstall,
  eventually,
  listen,
  runCli,
  startReceiver,
  startSurehook,
  TcpProxy,
  uniqueName,
} from '#surehook/testing';

const installs = [];
let surehook, receiver, server;

beforeAll(async () => {
  receiver = await startReceiver();
  surehook = await startSurehook({
    env: { SUREHOOK_PROCESSES: '4', SUREHOOK_RETRY_SCHEDULE: '100ms', SUREHOOK_SHUTDOWN_GRACE: '30s' },
  });
  installs.push(surehook);
  server = surehook.service();
}, 240_000);
afterAll(() => Promise.all([...installs.map((install) => install.stop()), receiver.close()]));

/** On a connection of its own, so that a request may go to any of the API's processes. */
const ask = (path, init = {}, url = surehook.url) =>
  fetch(`${url}${path}`, { ...init, headers: { connection: 'close', ...init.headers } });

async function metric(series) {
  const lines = (await (await ask('/metrics')).text()).split('\n').filter((line) => line.startsWith(`${series} `));
  expect(lines).toHaveLength(1);
  return Number(lines[0].split(' ').at(-1));
}

async function deliver(count, hook = receiver.at()) {
  const tenant_id = uniqueName();
  await surehook.api.createEndpoint({ tenant_id, url: hook.url });
  const headers = { authorization: `Bearer ${surehook.adminKey}`, 'content-type': 'application/json' };
  const body = JSON.stringify({ tenant_id, type: 'invoice.paid', data: {} });
  for (let sent = 0; sent < count; sent++)
    expect((await ask('/v1/events', { method: 'POST', headers, body })).ok).toBe(true);
  await hook.requests(count);
}

const SUCCESSES = 'surehook_attempts_total{outcome="success"}';
const workers = () => server.children().filter(({ command }) => command.includes('serve delivery'));
const logLines = () =>
  server.logs
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

function isAlive(pid) {
  // One that has ended counts as gone even if nobody has collected it yet.
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' });
  return /^[^Z]/.test(stdout.trim());
}

it('divides the services, and migrates in the first process alone', () => {
  expect(
    server
      .children()
      .map(({ command }) => command.split(' serve ')[1])
      .sort(),
  ).toEqual([
    'control ingest history recovery --no-migrate',
    'control ingest relay scheduler history recovery',
    'delivery --no-migrate',
    'delivery --no-migrate',
  ]);
  const serving = logLines().filter(({ msg }) => msg === 'serving');
  expect(serving.map(({ process }) => process).sort()).toEqual([1, 2, 3, 4]);
});

it('adds up the counters of all, and gives a shared gauge once', async () => {
  for (let tenant = 0; tenant < 2; tenant++) await deliver(5);
  await eventually(async () => expect(await metric(SUCCESSES)).toBe(10));
  expect(await metric('surehook_events_accepted_total')).toBe(10);
  expect(await metric('surehook_service_ready{service="ingest"}')).toBe(1);

  await deliver(1, receiver.at().answerWith(500));
  await eventually(async () => expect(await metric('surehook_dead_letters')).toBe(1));
});

it('is not ready while a process is silent, and names it', async () => {
  const [{ pid }] = workers();
  process.kill(pid, 'SIGSTOP');
  try {
    const [answer, successes] = await Promise.all([ask('/readyz'), metric(SUCCESSES)]);
    expect([answer.status, successes]).toEqual([503, 10]);
    expect((await answer.json()).detail).toMatch(/process \d \(delivery\): does not answer/);
  } finally {
    process.kill(pid, 'SIGCONT');
  }
  await server.ready();
});

it('restarts every process that dies, and loses no count', async () => {
  await metric(SUCCESSES);
  const before = server.children().map(({ pid }) => pid);
  for (const pid of before) process.kill(pid, 'SIGKILL');
  await eventually(async () => expect(await metric('surehook_process_restarts_total')).toBe(4));
  await server.ready();
  expect(
    server.children().filter(({ pid, command }) => !before.includes(pid) && command.endsWith('--no-migrate')),
  ).toHaveLength(4);
  await deliver(2);
  await eventually(async () => expect(await metric(SUCCESSES)).toBeGreaterThanOrEqual(12));
});

it('finishes an attempt in flight on SIGTERM, and leaves no process', async () => {
  let response;
  await deliver(
    1,
    receiver.at().answerWith((_, held) => (response = held)),
  );
  const children = server.children();
  const exited = server.terminate();
  await eventually(() => logLines().filter(({ msg }) => msg === 'draining').length === 4);
  response.writeHead(202).end();
  expect(await exited).toBe(0);
  expect(children.filter(({ pid }) => isAlive(pid))).toEqual([]);
  expect(server.logs).not.toContain('stopping before all was committed');

  server.env.SUREHOOK_PROCESSES = '2';
  await server.start();
  await eventually(async () =>
    expect(await surehook.sql('SELECT FROM surehook.attempts WHERE status_code = 202')).toHaveLength(1),
  );
});

it('leaves no process after kill -9 of the supervisor', async () => {
  const children = server.children();
  expect(children).toHaveLength(2);
  process.kill(server.pid, 'SIGKILL');
  await eventually(() => expect(children.filter(({ pid }) => isAlive(pid))).toEqual([]));
});

it('prints a fault of configuration once, and exits 1', async () => {
  const squatter = createServer();
  const env = { ...surehook.env, SUREHOOK_PORT: String(await listen(squatter)) };
  const { code, stderr } = await runCli(['serve', 'all', '--no-migrate'], env).finally(() => squatter.close());
  expect(code).toBe(1);
  expect(stderr.match(/^Cannot listen on .*EADDRINUSE$/gm)).toHaveLength(1);

  const misspelt = await runCli(['serve', 'all'], { ...surehook.env, SUREHOOK_PROCESSES: 'all' });
  expect(misspelt).toMatchObject({ code: 1, stderr: expect.stringContaining('SUREHOOK_PROCESSES: expected auto, or') });
});

it('answers the probes while it waits for Postgres, and then starts', async () => {
  const install = await createInstall({ env: { SUREHOOK_PROCESSES: '2' } });
  installs.push(install);
  const proxy = await TcpProxy.start(Number(new URL(install.database.url).port));
  install.env.SUREHOOK_DATABASE_URL = proxy.reroute(install.database.url);
  proxy.cut();
  try {
    const started = install.start();
    await eventually(async () =>
      expect((await (await ask('/readyz', {}, install.url)).json()).faults).toHaveProperty('postgres'),
    );
    expect((await ask('/healthz', {}, install.url)).status).toBe(200);
    proxy.restore();
    await started;
  } finally {
    await install.service().kill();
    await proxy.close();
  }
});

it('has `doctor` warn of more connections than Postgres allows', async () => {
  const { stdout } = await runCli(['doctor'], {
    ...surehook.env,
    SUREHOOK_PROCESSES: '64',
    SUREHOOK_DATABASE_POOL: '495',
  });
  expect(stdout).toContain('64 processes may open 32000 connections');
});
