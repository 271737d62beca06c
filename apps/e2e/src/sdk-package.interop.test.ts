import { Child, PACKAGE_ROOT } from '#surehook/local';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';

let project;

async function run(command, ...args) {
  const child = new Child(command, args, { cwd: project });
  await child.succeeded();
  return child.output;
}

beforeAll(async () => {
  project = mkdtempSync(join(tmpdir(), 'surehook-sdk-'));
  await run('npm', 'pack', '--ignore-scripts=false', join(PACKAGE_ROOT, 'libs/sdk'));
  const [tarball] = readdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  await run('npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', `./${tarball}`);
}, 600_000);

afterAll(() => rmSync(project, { recursive: true }));

it('brings no server code', () => {
  const installed = readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'));
  expect(installed).toEqual(['@opentelemetry', '@surehook']);
});

it.each([
  ['use.mjs', "import { verify, Surehook } from '@surehook/sdk';"],
  ['use.cjs', "const { verify, Surehook } = require('@surehook/sdk');"],
])('works from %s', async (file, load) => {
  const [secret, body, now] = ['whsec_c2VjcmV0', '{"id":"evt_1"}', new Date()];
  const headers = {
    'webhook-id': 'evt_1',
    'webhook-timestamp': String(Math.floor(now / 1000)),
    'webhook-signature': new Webhook(secret).sign('evt_1', now, body),
  };
  const use = `console.log(verify(...${JSON.stringify([body, headers, secret])}).id, Surehook.name);`;
  writeFileSync(join(project, file), load + use);
  expect(await run(process.execPath, file)).toBe('evt_1 Surehook\n');
});

it('has types, in both module systems, that fit pg, TypeORM, Express and Fastify', async () => {
  const program = `
    import * as sdk from '@surehook/sdk';
    import express from 'express';
    import fastify from 'fastify';
    import { Pool } from 'pg';
    import type { DataSource } from 'typeorm';

    export async function use(surehook: sdk.Surehook, orm: DataSource): Promise<string> {
      const options = { secret: 's', inbox: new sdk.Inbox(new Pool()) };
      express().post('/', sdk.expressHandler(options));
      fastify().register(sdk.fastifyHandler({ ...options, path: '/' }));
      sdk.startWorker(options.inbox, async (event, tx) => (await tx.query<{ n: number }>(event.raw)).rows[0]?.n);
      await sdk.reconcile(surehook, options.inbox);
      await sdk.enqueue(await new Pool().connect(), { type: 't', data: 1 });
      await orm.transaction((tx) => sdk.enqueue(tx, { type: 't', data: sdk.rawJson('1') }));
      for await (const delivery of surehook.list('/v1/deliveries')) delivery.event_id satisfies string;
      // @ts-expect-error: the id is missing
      await surehook.get('/v1/endpoints/{id}');
      // @ts-expect-error: no such field
      await surehook.post('/v1/endpoints', { body: { url: 'u', colour: 'red' } });
      // @ts-expect-error: no such filter
      await surehook.get('/v1/deliveries', { query: { colour: 'red' } });
      return (await surehook.post('/v1/endpoints', { body: { url: 'u' } })).secret;
    }`;
  const files = ['typed.mts', 'typed.cts'];
  for (const file of files) writeFileSync(join(project, file), program);
  const modules = join(PACKAGE_ROOT, 'node_modules');
  const paths = {
    express: [`${modules}/@types/express/index.d.ts`],
    pg: [`${modules}/@types/pg/index.d.ts`],
    fastify: [`${modules}/fastify/fastify.d.ts`],
    typeorm: [`${modules}/typeorm/index.d.ts`],
  };
  const checks = { strict: true, noEmit: true, skipLibCheck: true, module: 'node20' };
  const compilerOptions = { ...checks, paths, types: ['node'], typeRoots: [`${modules}/@types`] };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
  expect(await run(join(modules, '.bin/tsc'))).toBe('');
});
