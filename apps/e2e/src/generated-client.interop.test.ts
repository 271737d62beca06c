import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Child } from '#surehook/local';
import { startReceiver, startSurehook } from '#surehook/testing';

const SCRIPT = `
import json, sys
from surehook import AuthenticatedClient
from surehook.api.endpoints import create_endpoint, list_endpoints
from surehook.api.events import publish_event, list_events
from surehook.api.replays import create_replay
from surehook.models import CreateReplayBody, NewEndpoint, NewEvent

url, key, hook = sys.argv[1:]
client = AuthenticatedClient(url, token=key, raise_on_unexpected_status=True)
answers = []

def call(operation, **arguments):
    answer = operation.sync_detailed(client=client, **arguments)
    answers.append([answer.status_code, answer.parsed.to_dict()])
    return answer.parsed

for _ in range(2):
    endpoint = call(create_endpoint, body=NewEndpoint(tenant_id="acme", url=hook), idempotency_key="once")
for data in [1, 1, 2]:
    call(publish_event, body=NewEvent.from_dict({"tenant_id": "acme", "id": "paid", "type": "t", "data": data}))
call(create_replay, body=CreateReplayBody.from_dict({"endpoint_id": endpoint.id, "include": "all", "dry_run": True}))
call(list_endpoints, tenant_id="acme")
call(list_events, tenant_id="acme")
print(json.dumps(answers))
`;

const cwd = mkdtempSync(join(tmpdir(), 'surehook-client-'));
let surehook, receiver;

async function run(command, ...args) {
  const child = new Child(command, args, { cwd, env: { ...process.env, PATH: `${cwd}/venv/bin:${process.env.PATH}` } });
  await child.succeeded();
  return child.output;
}

beforeAll(async () => {
  [surehook, receiver] = await Promise.all([startSurehook(), startReceiver(), run('python3', '-m', 'venv', 'venv')]);
  await run('pip', 'install', '-q', 'openapi-python-client==0.29.1');
}, 600_000);

afterAll(async () => {
  await Promise.all([surehook?.stop(), receiver?.close()]);
  rmSync(cwd, { recursive: true });
});

it('gives a generated Python client that reads every answer to a safe retry', async () => {
  writeFileSync(join(cwd, 'openapi.json'), (await surehook.api.get('/openapi.json')).text);
  const flags = ['--path=openapi.json', '--meta=none', '--output-path=surehook', '--fail-on-warning'];
  await run('openapi-python-client', 'generate', ...flags);
  expect(JSON.parse(await run('python', '-c', SCRIPT, surehook.url, surehook.adminKey, receiver.url))).toMatchObject([
    [201, { tenant_id: 'acme' }],
    [200, { tenant_id: 'acme' }],
    [202, { id: 'paid', duplicate: false }],
    [200, { id: 'paid', duplicate: true }],
    [409, { status: 409 }],
    [200, { total: 1 }],
    [200, { data: [{ tenant_id: 'acme' }] }],
    [200, { data: [{ id: 'paid', data: 1 }] }],
  ]);
  await receiver.requestFor('paid');
}, 300_000);
