import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AwsClient } from 'aws4fetch';
import { Child, condaBin, freePort } from '#surehook/local';
import { eventually, uniqueName } from '#surehook/testing';

const region = 'eu-west-1';
const PARTS = ['master', 'volume', 'filer', 's3'];
const METADATA = 'x-amz-meta-';

const identity = (name, actions) => ({
  name,
  actions,
  credentials: [{ accessKey: randomBytes(10).toString('hex'), secretKey: randomBytes(30).toString('base64') }],
});
const authOf = ({ credentials: [{ accessKey, secretKey }] }) => ({
  type: 'aws',
  access_key_id: accessKey,
  secret_access_key: secretKey,
  region,
});

/** SeaweedFS's S3 on loopback. It checks each request's signature, and the rights of its key. */
export async function startSeaweedFs() {
  const bin = await condaBin('seaweedfs=4.18');
  const dir = mkdtempSync(join(tmpdir(), 'surehook-s3-'));
  const identities = [identity('admin', ['Admin']), identity('writer', ['Write']), identity('reader', ['Read'])];
  const [admin, writer, reader] = identities.map(authOf);
  writeFileSync(join(dir, 's3.json'), JSON.stringify({ identities }));

  const flags = {
    dir,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    'master.telemetry': false,
    'master.raftHashicorp': true,
    'master.electionTimeout': '500ms',
    'master.volumeSizeLimitMB': 16,
    'volume.max': 100,
    'volume.minFreeSpace': 0,
    'volume.preStopSeconds': 0,
    'filer.localSocket': join(dir, 'filer.sock'),
    s3: true,
    's3.config': join(dir, 's3.json'),
    's3.localSocket': join(dir, 's3.sock'),
    's3.port.iceberg': 0,
  };
  for (const part of PARTS) {
    flags[`${part}.port`] = await freePort();
    flags[`${part}.port.grpc`] = await freePort();
  }
  const args = Object.entries(flags).map(([flag, value]) => `-${flag}=${value}`);
  // With no other variable and an empty home, it can find no real credentials.
  const env = { HOME: dir, AWS_EC2_METADATA_DISABLED: 'true' };
  const server = new Child(join(bin, 'weed'), ['server', ...args], { cwd: dir, env });

  const port = flags['s3.port'];
  const keys = { accessKeyId: admin.access_key_id, secretAccessKey: admin.secret_access_key };
  const client = new AwsClient({ ...keys, service: 's3', region, retries: 0 });
  async function request(url, init) {
    const answer = await client.fetch(url, init);
    if (!answer.ok) throw new Error(`SeaweedFS answered ${answer.status}: ${await answer.text()}`);
    return answer;
  }
  // One bucket serves every test, each under a prefix of its own, since a bucket takes seven volumes.
  const bucket = `http://127.0.0.1:${port}/events`;
  await eventually(() => request(bucket, { method: 'PUT' }), 60_000);
  await eventually(() => request(`${bucket}/ready`, { method: 'PUT', body: 'ready' }), 60_000);

  async function get(key) {
    const answer = await request(`${bucket}/${key.split('/').map(encodeURIComponent).join('/')}`);
    const metadata = [...answer.headers].filter(([name]) => name.startsWith(METADATA));
    const headers = Object.fromEntries(metadata.map(([name, value]) => [name.slice(METADATA.length), value]));
    return { body: await answer.text(), headers, contentType: answer.headers.get('content-type') };
  }

  return {
    port,
    writer,
    reader,
    folder() {
      const prefix = `${uniqueName()}/`;
      return {
        name: prefix,
        url: `${bucket}/${prefix}`,
        /** The objects in the order of their keys, which are given without the folder. */
        async read() {
          const listing = await (await request(`${bucket}?list-type=2&prefix=${prefix}`)).text();
          const found = [...listing.matchAll(/<Key>([^<]*)/g)].map(([, key]) => key);
          return Promise.all(found.map(async (key) => ({ key: key.slice(prefix.length), ...(await get(key)) })));
        },
      };
    },
    async stop() {
      await server.stop('SIGKILL');
      rmSync(dir, { recursive: true });
      // No flag moves these.
      for (const part of PARTS)
        rmSync(`/tmp/seaweedfs-${part}-grpc-${flags[`${part}.port.grpc`]}.sock`, { force: true });
    },
  };
}
