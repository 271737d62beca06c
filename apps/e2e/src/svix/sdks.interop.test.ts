import { Child, pythonBin, resolveJars } from '#surehook/local';
import { startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SVIX_ENV, svixOf, withEndpoint } from './harness';

// Each program in `sdks` makes the same calls with one of Svix's stock SDKs, and prints what it found.
const SDKS = join(__dirname, 'sdks');
const cwd = mkdtempSync(join(tmpdir(), 'surehook-svix-sdks-'));
const secret = `whsec_${randomBytes(24).toString('base64')}`;
let surehook, receiver;

beforeAll(async () => {
  cpSync(SDKS, cwd, { recursive: true });
  [surehook, receiver] = await Promise.all([startSurehook({ env: SVIX_ENV }), startReceiver()]);
});
afterAll(async () => {
  await Promise.all([surehook?.stop(), receiver?.close()]);
  rmSync(cwd, { recursive: true });
});

const run = (command, ...args) => new Child(command, args, { cwd }).succeeded();
const python = (requirements) => async () => [join(await pythonBin(join(SDKS, requirements)), 'python'), 'journey.py'];

const COMMANDS = {
  // It asks for Node 22, so as a dependency it would put a warning in every install on Node 20.
  'JavaScript 2': () => run('npm', 'install', '--prefix', cwd, 'svix@2.8.0').then(() => ['node', 'journey.mjs']),
  'Python 1.99': python('requirements-1.txt'),
  'Python 2': python('requirements-2.txt'),
  'Go 1.99': () => run('go', 'build', '-o', 'journey').then(() => ['./journey']),
  'Java 1.99': async () => ['java', '-cp', await resolveJars(join(SDKS, 'pom.xml')), 'Journey.java'],
};

/** A real webhook for the program to verify, as its environment. */
async function caughtWebhook() {
  const [svix, hook] = [svixOf(surehook), receiver.at()];
  const { app } = await withEndpoint(svix, hook, { secret });
  await svix.message.create(app, { eventType: 'paid', payload: { n: 1 } });
  const [{ body, headers }] = await hook.requests(1);
  const { 'svix-id': ID, 'svix-timestamp': TIMESTAMP, 'svix-signature': SIGNATURE } = headers;
  return { BODY: String(body), ID, TIMESTAMP, SIGNATURE };
}

it.each(Object.keys(COMMANDS))(
  "serves Svix's SDK for %s",
  async (sdk) => {
    const [[command, ...args], hook, app] = [await COMMANDS[sdk](), receiver.at(), uniqueName()];
    const env = { ...process.env, ...(await caughtWebhook()) };
    const child = new Child(command, [...args, surehook.url, surehook.adminKey, hook.url, app, secret], { cwd, env });
    await child.succeeded();
    const found = JSON.parse(child.output.trim().split('\n').at(-1));
    expect(found).toEqual({
      name: 'Renamed',
      id: expect.stringMatching(/^msg_/),
      payload: { n: 1 },
      listed: [found.id],
      attempted: [found.id],
      destinations: ['main'],
      status: 204,
      types: [app],
      headers: { 'x-two': '2' },
      secret,
      transforms: false,
      portal: expect.stringContaining('/portal'),
      refusals: [404, 409, 422],
      example: expect.any(String),
    });
    const arrived = (await hook.requests(3)).map(({ headers, body }) => [headers['svix-id'], JSON.parse(body).n]);
    expect(arrived.sort((a, b) => a[1] - b[1])).toEqual([
      [found.example, 0],
      [found.id, 1],
      [found.id, 1],
    ]);
  },
  300_000,
);
