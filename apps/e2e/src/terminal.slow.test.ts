import { freePort } from '#surehook/local';
import { eventually, runCli, spawnCli, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';

const EXACT = '{"id":9007199254740993,"p":1.10,"10":2,"2":"é"}';
let surehook, receiver, folder;

beforeAll(async () => {
  [surehook, receiver] = await Promise.all([
    startSurehook({ env: { SUREHOOK_RETRY_SCHEDULE: '100ms' } }),
    startReceiver(),
  ]);
  folder = mkdtempSync(join(tmpdir(), 'surehook-terminal-'));
});

afterAll(async () => {
  await Promise.all([surehook.stop(), receiver.close()]);
  rmSync(folder, { recursive: true });
});

function terminal() {
  const tenant_id = uniqueName();
  const env = { SUREHOOK_URL: surehook.url, SUREHOOK_KEY: surehook.adminKey, SUREHOOK_TENANT: tenant_id };
  const run = (line, input) => runCli(line.split(' '), env, { input });
  const json = async (line, input) => {
    const result = await run(`${line} --json`, input);
    expect(result).toMatchObject({ code: 0 });
    return JSON.parse(result.stdout);
  };
  return { tenant_id, run, json, spawn: (line) => spawnCli(line.split(' '), env) };
}

it.concurrent("sends and lists the producer's bytes", async () => {
  const { run, json } = terminal();
  const file = join(folder, 'data.json');
  writeFileSync(file, `\uFEFF${EXACT}\r\n`);
  expect(await json(`send a --file ${file} --id one --subject s --subject-version 0`)).toMatchObject({ sequence: 1 });
  expect((await run('send a --id one', EXACT)).stdout).toBe('Already accepted one as sequence 1, for 0 endpoints.\n');
  await json('send b "\u009b2J"');

  const { stdout } = await run('events --json');
  expect(stdout).toContain(`"subject":"s","subject_version":0,"data":${EXACT}}`);
  expect(JSON.parse(stdout).map(({ type }) => type)).toEqual(['a', 'b']);
  expect((await run('events -n 1')).stdout).toMatch(/^SEQUENCE +ID.*\n2 .*"\\x9b2J"\n$/);
});

it.concurrent('sends a file in batches, and names the line of a bad event and where to go on', async () => {
  const { run, json } = terminal();
  const lines = Array.from({ length: 1002 }, (_, at) => `{"id":"e${at}","type":"a","data":${EXACT}}`);
  const bad = await run('send --events -', lines.with(1001, '{"type":"","data":1}').join('\r\n'));
  expect(bad).toMatchObject({ code: 1, stdout: '' });
  expect(bad.stderr).toMatch(/line 1002 of standard input, type.*\n1,000 events accepted; from line 1001 .* none was/);
  expect((await run('send --events -', `[${lines}]`)).stdout).toBe('Accepted 1,002 events, 1000 of them before.\n');
  expect(await json('events --after-sequence 0')).toHaveLength(1002);
});

it.concurrent('adds, tests, changes and deletes an endpoint', async () => {
  const { run, json } = terminal();
  const hook = receiver.at().answerWith({ status: 500, body: 'no \x1b[2J table' }, 204);
  const { id, secret } = await json(`endpoints add ${hook.url} --types invoice.*,order.placed -H x-team:billing`);
  const failed = await run(`endpoints test ${id}`);
  expect(failed).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/answered 500 in \d+ ms\nno \\x1b\[2J table/),
  });
  expect(hook.received[0].headers['x-team']).toBe('billing');
  expect(await json(`endpoints update ${id} --rate-limit 2.5`)).toMatchObject({ rate_limit: 2.5, url: hook.url });
  expect(await json(`endpoints rotate-secret ${id} --overlap 1h`)).toMatchObject({ previous_secret: secret });
  await json(`endpoints pause ${id}`);
  expect((await run('endpoints')).stdout).toMatch(
    new RegExp(`\n${id} .* paused .* invoice\\.\\*,order\\.placed +http`),
  );
  await json(`endpoints delete ${id}`);
  expect(await run(`endpoints show ${id}`)).toMatchObject({ code: 1, stderr: expect.stringContaining('(not_found)') });
});

it.concurrent('replays one delivery and then the other dead letters', async () => {
  const { tenant_id, run, json } = terminal();
  const hook = receiver.at().answerWith(500);
  const { id } = await surehook.api.createEndpoint({ tenant_id, url: hook.url });
  for (const name of ['a', 'b', 'c']) await surehook.api.publish({ tenant_id, id: name });
  const dead = () => surehook.api.list('/v1/dead-letters', { endpoint_id: id });
  await eventually(async () => (await dead()).length === 3);

  const failed = await run(`replay --endpoint ${id} --since 1h`);
  expect(failed).toMatchObject({ code: 1, stdout: 'Replay done: 0 of 3 succeeded, 3 failed.\n' });
  const [, delivery] = /\n(\S+) +\S+ +dead: exhausted +4 +500\n/.exec((await run('events a')).stdout);
  hook.answerWith(204);
  expect(await json(`replay ${delivery}`)).toMatchObject({ status_code: 204 });
  expect((await run(`replay --endpoint ${id} --dry-run`)).stdout).toBe('Would replay 2 deliveries.\n');
  expect(await json(`replay --endpoint ${id}`)).toMatchObject({ status: 'done', succeeded: 2 });
  expect(hook.received).toHaveLength(3 * 2 + 3 * 2 + 3);
});

it.concurrent('forwards new events, signed, to a local server that starts late', async () => {
  const { tenant_id, spawn } = terminal();
  await surehook.api.publish({ tenant_id, id: 'before' });
  const port = await freePort();
  const listener = spawn(`listen --forward-to http://127.0.0.1:${port}/hooks`);
  let local;
  try {
    const [secret] = await listener.printed(/whsec_\S+/);
    await surehook.api.ok('POST', '/v1/events', `{"tenant_id":"${tenant_id}","id":"first","type":"a","data":${EXACT}}`);
    await surehook.api.publish({ tenant_id, id: 'second' });
    await listener.printed(/Nothing listens/);
    local = await startReceiver({ port });
    local.answerWith({ status: 422, body: 'unknown invoice' }, 204);
    await listener.printed(/first +422 in \d+ ms +unknown invoice\n.*second +204/);

    const [{ body, headers }] = local.received;
    expect(new Webhook(secret).verify(body, headers).id).toBe('first');
    expect(body.toString()).toBe((await surehook.api.get('/v1/events/first', { tenant_id })).text);
    expect(local.received).toHaveLength(2);
  } finally {
    await Promise.all([listener.stop(), local?.close()]);
  }
});

it.concurrent(
  "finds the address and key in the server's settings or dev's folder, and says what is missing",
  async () => {
    const send = ['send', 'a', '1'];
    expect(await runCli(send, {}, { cwd: folder })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^No API key/),
    });
    expect(await surehook.cli(...send)).toMatchObject({ code: 1, stderr: expect.stringContaining('with --tenant') });

    mkdirSync(join(folder, '.surehook'));
    writeFileSync(join(folder, '.surehook/url'), surehook.url);
    writeFileSync(join(folder, '.surehook/secrets.json'), JSON.stringify({ adminKey: surehook.adminKey }));
    expect(await runCli([...send, '-t', uniqueName()], {}, { cwd: folder })).toMatchObject({ code: 0 });
  },
);
