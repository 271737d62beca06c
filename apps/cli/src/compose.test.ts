import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { SERVICES } from '#surehook/domain';
import { PACKAGE_ROOT } from '#surehook/local';
import { REQUIRED_SECRETS, Settings, traceSettingsSchema, usesSecret } from '#surehook/runtime';
import { Command } from 'commander';
import { parse } from 'yaml';
import { register as registerMigrate } from './operate/commands/migrate';
import { register as registerServe } from './operate/commands/serve';
import { checkSettings } from './operate/doctor/check-settings';

const { services, volumes } = parse(readFileSync(join(PACKAGE_ROOT, 'docker-compose.yml'), 'utf8'), { merge: true });
const dir = mkdtempSync(join(tmpdir(), 'surehook-compose-'));
afterAll(() => rmSync(dir, { recursive: true }));

function generateKeys(into) {
  execFileSync(process.execPath, [...services.keys.entrypoint.slice(1), into, join(into, 'copies')], {
    cwd: PACKAGE_ROOT,
  });
  return ['admin_key', 'encryption_keys', 'database_password'].map((name) => readFileSync(join(into, name), 'utf8'));
}

/** As the container gets it from a shell that sets nothing. */
function environmentOf({ environment }) {
  const resolve = (value) => value?.replace(/^\$\{\w+:-(.*)\}$/, '$1').replace(/^\/secrets|^(?=\/copies)/, dir);
  return Object.fromEntries(Object.entries(environment).map(([name, value]) => [name, resolve(value)]));
}

beforeAll(() => void generateKeys(dir));

it('keeps its keys from start to start, and shares none with another install', () => {
  const [first, other] = [generateKeys(dir), generateKeys(mkdtempSync(join(dir, 'other-')))];
  expect(generateKeys(dir)).toEqual(first);
  expect(other.filter((secret) => first.includes(secret))).toEqual([]);
});

it.each([...SERVICES, 'migrate'])('gives %s a command and settings that the CLI takes', (name) => {
  const program = new Command().exitOverride();
  [registerServe, registerMigrate].forEach((register) => register(program));
  const ran = [];
  for (const command of program.commands) command.action(() => void ran.push(command.name(), ...command.args));
  program.parse(services[name].command, { from: 'user' });
  expect(ran).toEqual(name === 'migrate' ? ['migrate'] : ['serve', name]);

  const env = environmentOf(services[name]);
  const settings = new Settings(env, name === 'migrate' ? [] : [name]);
  expect(checkSettings({ ...environmentOf(services.control), ...env }).check).toMatchObject({
    faults: [],
    warnings: [],
  });
  expect(Object.keys(env).filter((each) => each.startsWith('OTEL_') && !(each in traceSettingsSchema.shape))).toEqual(
    [],
  );
  const database = new URL(settings.env.SUREHOOK_DATABASE_URL);
  expect(database.username).toBe(services[database.hostname].environment.POSTGRES_USER);
  expect(`${database.password}\n`).toBe(readFileSync(environmentOf(services.postgres).POSTGRES_PASSWORD_FILE, 'utf8'));
  expect(services.kafka.environment.KAFKA_ADVERTISED_LISTENERS).toContain(`://${settings.kafka.brokers},`);
});

it.each([...SERVICES, 'migrate', 'postgres'])('mounts in %s the secrets that it uses, and no other', (name) => {
  const { environment, volumes: mounts } = services[name];
  const files = Object.entries(environment).flatMap(([variable, path]) => (variable.endsWith('_FILE') ? path : []));
  const mounted = mounts.filter((mount) => services.keys.volumes.includes(mount.replace(/:ro$/, '')));
  expect(new Set(mounted.map((mount) => mount.split(':')[1]))).toEqual(new Set(files.map(dirname)));
  for (const secret of REQUIRED_SECRETS) expect(`${secret}_FILE` in environment).toBe(usesSecret([name], secret));
});

it.each(SERVICES)('lets %s be scaled', (name) => {
  expect([services[name].ports, services[name].container_name]).toEqual([undefined, undefined]);
});

it.each(Object.keys(services))('pins, probes and confines %s', (name) => {
  const { image, healthcheck, restart, ports = [], volumes: mounts = [] } = services[name];
  expect(image).toMatch(/^surehook:local$|:v?\d+\.\d+/);
  expect(healthcheck === undefined).toBe(restart === 'no');
  expect(ports.filter((port) => !port.startsWith('127.0.0.1:'))).toEqual([]);
  const sources = mounts.map((mount) => mount.split(':')[0]);
  expect(sources.filter((source) => !(source in volumes || existsSync(join(PACKAGE_ROOT, source))))).toEqual([]);
});

it('has an upstream in the gateway for each service that has routes', () => {
  const read = (file) => readFileSync(join(PACKAGE_ROOT, 'infra/gateway', file), 'utf8');
  const owners = new Set(read('routes.conf').match(/\w+(?=;$)/gm));
  expect(new Set(read('upstreams.conf').match(/(?<=^upstream )\w+/gm))).toEqual(owners);
  expect(new Set(Object.keys(services.gateway.depends_on))).toEqual(owners);
  // Eight pages of 64 KiB are the least that nginx takes on some kernels.
  expect(read('upstreams.conf').match(/zone \w+ \d+m;/g)).toHaveLength(owners.size);
});
