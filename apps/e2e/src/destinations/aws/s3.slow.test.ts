import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { verifySignature } from '#surehook/sdk';
import { startReceiver, uniqueName } from '#surehook/testing';
import { destinationContract } from '../contract';
import { startFront, withSecret } from './front';
import { startSeaweedFs } from './seaweedfs';

const error = (status, code) => ({ status, body: `<Error><Code>${code}</Code><Message>Not now</Message></Error>` });

const stage = destinationContract(async () => {
  const server = await startSeaweedFs();
  const front = await startFront(server.port);
  return {
    proxy: front.proxy,
    front,
    reader: server.reader,
    keepsOneCopy: true,
    hasNoOrder: true,
    withPassword: withSecret,
    says: {
      refusal: /^S3 answered 404 NoSuchBucket: Not now$/,
      slowDown: /^S3 answered 503 SlowDown: Not now$/,
      wrongCredentials: /^S3 answered 403 SignatureDoesNotMatch: The request signature/,
    },
    stop: () => Promise.all([front.stop(), server.stop()]),
    async inbox() {
      const { name, url, read } = server.folder();
      return {
        name,
        read,
        fields: { destination: 's3', url: front.proxy.reroute(url), auth: server.writer },
        refuse: () => front.answer(name, error(404, 'NoSuchBucket')),
        slowDown: () => front.answer(name, error(503, 'SlowDown')),
      };
    },
  };
});

describe('by its own rules', () => {
  it.concurrent('writes the same key again when the answer to a PUT is lost', async () => {
    const owner = await stage.connect();
    const cure = await stage.far.front.answer(owner.inbox.name, { ...error(500, 'InternalError'), passesOn: true });
    const event = await owner.publish({ id: 'inv_1:paid' });
    await stage.failure(owner, event, /^S3 answered 500/);
    await stage.arrivals(owner.inbox, 1);
    cure();
    const { attempt_count } = await owner.delivery(event, { status: 'succeeded' });
    expect(await owner.inbox.read()).toMatchObject([
      { key: 'inv_1:paid.json', contentType: 'application/json', headers: { 'surehook-attempt': `${attempt_count}` } },
    ]);
  });

  it.concurrent(
    "keeps each event in the endpoint's folder, whatever its producer's id and the folder's name",
    async () => {
      const folder = 'in box/a+b (é)/100%';
      const { inbox, tenant_id, delivery } = await stage.connect((fields) => ({ ...fields, url: fields.url + folder }));
      const keys = [];
      for (const id of ['../../up', 'a/b', 'a%2Fb', '.', 'é🎉?#']) {
        const event = { specversion: '1.0', id, source: '/shop', type: 'paid', tenantid: tenant_id };
        const headers = { 'content-type': 'application/cloudevents+json' };
        const { body } = await stage.surehook.api.post('/v1/events', JSON.stringify(event), headers);
        await delivery(body, { status: 'succeeded' });
        keys.push(`${folder}/${body.id}.json`);
      }
      expect((await inbox.read()).map(({ key }) => key)).toEqual(keys.sort());
    },
  );

  it.concurrent('writes a batch as one object, with the most metadata that an endpoint may have', async () => {
    const added = {
      batch: { max_events: 2, max_wait: '1h' },
      header_prefix: 'svix',
      headers: { a: 'b  c'.repeat(240) },
    };
    const { inbox, path, endpoint, publishMany } = await stage.connect((fields) => ({ ...fields, ...added }));
    await stage.surehook.api.ok('POST', `${path}/rotate-secret`, {});
    const events = await publishMany(2);
    const [{ key, body, headers }] = await stage.arrivals(inbox, 1);
    expect(JSON.parse(body).events).toMatchObject(events.map(({ id }) => ({ id })));
    expect(key).toBe(`${verifySignature(body, headers, endpoint.secret).id}.json`);
    expect(headers.a).toBe(added.headers.a);
  });

  it.concurrent('says so when the key may not write', async () => {
    const owner = await stage.connect((fields) => ({ ...fields, auth: stage.far.reader }));
    await stage.failure(owner, await owner.publish(), /^S3 answered 403 AccessDenied/);
  });

  it.concurrent("does not take a web server's 200 for a stored object", async () => {
    const receiver = await startReceiver();
    try {
      const owner = await stage.connect((fields) => ({ ...fields, url: receiver.at().url }));
      await stage.failure(owner, await owner.publish(), /^Answered \d+, but not as S3 does/);
      await stage.surehook.api.ok('DELETE', owner.path);
    } finally {
      await receiver.close();
    }
  });

  it.concurrent('is added and tested from the command line', async () => {
    const { fields, read } = await stage.far.inbox();
    const [dir, tenant_id] = [mkdtempSync(join(tmpdir(), 'surehook-')), uniqueName()];
    writeFileSync(join(dir, 'key.json'), `\ufeff${JSON.stringify(fields.auth)}\r\n`);
    const flags = ['--tenant', tenant_id, '--destination', 's3', '--auth', join(dir, 'key.json')];
    const added = await stage.surehook.cli('endpoints', 'add', fields.url, ...flags);
    rmSync(dir, { recursive: true });
    expect(added).toMatchObject({ code: 0, stdout: expect.not.stringContaining(fields.auth.secret_access_key) });
    const [{ id }] = await stage.surehook.api.list('/v1/endpoints', { tenant_id });
    expect(await stage.surehook.cli('endpoints', 'test', id)).toMatchObject({ code: 0 });
    expect(await read()).toMatchObject([{ headers: { 'surehook-test': 'true' } }]);

    await stage.surehook.api.ok('PATCH', `/v1/endpoints/${id}`, withSecret(fields, 'wrong'));
    const stdout = expect.stringContaining('S3 answered 403 SignatureDoesNotMatch');
    expect(await stage.surehook.cli('endpoints', 'test', id)).toMatchObject({ code: 1, stdout });
  });
});
