import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Child, freePort } from '#surehook/local';
import { createInstall, eventually, runCli, startReceiver } from '#surehook/testing';
import { insertRows, SourcesFile, standardTable } from '../outbox-fixtures';

const file = new SourcesFile();
const bouncers = [];
let surehook, receiver;

beforeAll(async () => {
  [surehook, receiver] = await Promise.all([createInstall(), startReceiver()]);
  await surehook.sql(standardTable('outbox'));
  await surehook.spawn('migrate').succeeded();
  chmodSync(file.dir, 0o755);
});

afterAll(async () => {
  await Promise.all(bouncers.map((bouncer) => bouncer.stop('SIGKILL')));
  await Promise.all([surehook.stop(), receiver.close()]);
  file.remove();
});

/** Gives the database's URL through a new PgBouncer. */
async function pooled(mode, ignoredParameters) {
  const url = new URL(surehook.database.url);
  const port = await freePort();
  const config = join(file.dir, `${port}.ini`);
  writeFileSync(
    config,
    `[databases]
* = host=${url.hostname} port=${url.port} user=${url.username}${url.password && ` password=${url.password}`}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = ${mode}
ignore_startup_parameters = ${ignoredParameters}
`,
  );
  // It refuses to run as root.
  const bouncer = new Child('pgbouncer', [...(process.getuid() === 0 ? ['-u', 'nobody'] : []), config]);
  bouncers.push(bouncer);
  await bouncer.printed(/process up/);
  return Object.assign(url, { port }).href;
}

it.each([
  ['transaction', ''],
  ['transaction', 'options,replication'],
  ['session', 'options'],
])('is refused by name in %s mode, ignoring the parameters %j', async (mode, ignored) => {
  const env = { ...surehook.env, SUREHOOK_DATABASE_URL: await pooled(mode, ignored) };
  for (const args of [['doctor'], ['migrate'], ['serve', 'all'], ['serve', 'delivery', '--no-migrate']]) {
    const { code, stdout, stderr } = await runCli(args, env);
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining('connection pooler, such as PgBouncer')]);
  }
});

it('polls an outbox through it, and names it as what stops CDC', async () => {
  const outbox = { table: 'outbox', tenant_id: 'acme', url: await pooled('transaction', '') };
  const lenient = await pooled('transaction', 'options,replication');
  const polled = { ...outbox, name: 'polled', mode: 'poll' };
  surehook.env.SUREHOOK_SOURCES = file.write([
    polled,
    { ...outbox, name: 'a' },
    { ...outbox, name: 'b', url: lenient },
  ]);
  const { checks } = JSON.parse((await surehook.cli('doctor', '--json')).stdout);
  const refused = [expect.stringContaining('connection pooler')];
  expect(checks.filter(({ name }) => name.startsWith('outbox')).map(({ faults }) => faults)).toEqual([
    [],
    refused,
    refused,
  ]);

  file.write([polled]);
  await surehook.start();
  const hook = receiver.at();
  await surehook.api.createEndpoint({ tenant_id: 'acme', url: hook.url });
  await surehook.sql(insertRows('outbox', 'e', 3));
  await hook.requests(3);
  await eventually(async () =>
    expect(await surehook.sql('SELECT FROM outbox WHERE dispatched_at IS NULL')).toEqual([]),
  );
});
