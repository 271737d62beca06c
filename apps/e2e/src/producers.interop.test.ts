import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { Child, PACKAGE_ROOT, resolveJars } from '#surehook/local';
import { createDatabase, eventually, runCli, startReceiver, startSurehook } from '#surehook/testing';
import { SourcesFile } from './outbox-fixtures';

const cwd = join(PACKAGE_ROOT, 'docs/examples/producers');
const file = new SourcesFile();
let surehook, receiver, db, hook;

beforeAll(async () => {
  [db, receiver] = await Promise.all([createDatabase(), startReceiver()]);
  const role = decodeURIComponent(new URL(db.url).username);
  await db.sql((await runCli(['outbox', 'sql', 'shop', '--role', role])).stdout);
  await db.sql(readFileSync(join(cwd, 'orders-table.sql'), 'utf8'));
  const SUREHOOK_SOURCES = file.write([{ name: 'shop', url: db.url, table: 'webhook_outbox' }]);
  surehook = await startSurehook({ env: { SUREHOOK_SOURCES } });
  hook = receiver.at();
  await surehook.api.createEndpoint({ tenant_id: 'acme', url: hook.url });
});

afterAll(async () => {
  await surehook?.stop();
  await Promise.all([receiver?.close(), db?.drop()]);
  file.remove();
});

function run(command, ...args) {
  const { host, pathname, username, password } = new URL(db.url);
  const JDBC_URL = `jdbc:postgresql://${host}${pathname}?user=${username}&password=${password}`;
  return new Child(command, args, { cwd, env: { ...process.env, DATABASE_URL: db.url, JDBC_URL } }).succeeded();
}

const producers = {
  sql: () => run('psql', db.url, '-v', 'ON_ERROR_STOP=1', '-f', 'order.sql'),
  typescript() {
    const source = readFileSync(join(cwd, 'order.mts'), 'utf8');
    const script = ts.transpile(source, { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ES2022 });
    return run(process.execPath, '--input-type=module', '-e', script);
  },
  async python() {
    const venv = join(file.dir, 'venv');
    await run('python3', '-m', 'venv', venv);
    await run(join(venv, 'bin/pip'), 'install', '-q', '-r', 'requirements.txt');
    await run(join(venv, 'bin/python'), 'order.py');
  },
  java: async () => run('java', '-cp', await resolveJars(join(cwd, 'pom.xml')), 'Order.java'),
};

it.each(Object.keys(producers))(
  'turns the commit of the %s example into a webhook',
  async (language) => {
    await producers[language]();
    const id = `ord_${language}`;
    await eventually(() =>
      expect(hook.received.map(({ body }) => JSON.parse(body))).toContainEqual(
        expect.objectContaining({ type: 'order.created', subject: id, data: { id, total_cents: 4200 } }),
      ),
    );
    expect(await db.sql('SELECT customer FROM orders WHERE id = $1', [id])).toEqual([{ customer: 'acme' }]);
  },
  300_000,
);
