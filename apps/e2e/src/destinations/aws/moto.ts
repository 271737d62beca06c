import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AwsClient } from 'aws4fetch';
import { Child, freePort, pythonBin } from '#surehook/local';
import { uniqueName } from '#surehook/testing';

const region = 'eu-west-1';
const ACCOUNT = '123456789012';
const PROTOCOLS = { sqs: ['AmazonSQS', '1.0'], kinesis: ['Kinesis_20131202', '1.1'] };
/** The requests that make the first user, its key and its rights. moto checks the signature of every later one. */
const UNCHECKED_REQUESTS = 3;

const policy = (statement) => JSON.stringify({ Version: '2012-10-17', Statement: [{ Effect: 'Allow', ...statement }] });
const element = (xml, name) => new RegExp(`<${name}>([^<]*)`).exec(xml)?.[1];
const authIn = (xml) => ({
  type: 'aws',
  access_key_id: element(xml, 'AccessKeyId'),
  secret_access_key: element(xml, 'SecretAccessKey'),
  session_token: element(xml, 'SessionToken'),
  region,
});

/** moto's SQS and Kinesis on loopback. It checks each request's signature, and the rights of its key. */
export async function startMoto() {
  const [bin, port] = [await pythonBin(join(__dirname, 'moto-requirements.txt')), await freePort()];
  const home = mkdtempSync(join(tmpdir(), 'surehook-moto-'));
  // With no other variable and an empty home, it can find no real credentials.
  const env = { HOME: home, AWS_EC2_METADATA_DISABLED: 'true', INITIAL_NO_AUTH_ACTION_COUNT: `${UNCHECKED_REQUESTS}` };
  const server = new Child(join(bin, 'moto_server'), ['--host', '127.0.0.1', '--port', `${port}`], { env });
  await server.printed(/Running on/);
  const url = `http://127.0.0.1:${port}/`;

  let admin = { access_key_id: 'none', secret_access_key: 'none' };
  async function request(service, headers, body) {
    const keys = { accessKeyId: admin.access_key_id, secretAccessKey: admin.secret_access_key };
    const answer = await new AwsClient({ ...keys, service, region, retries: 0 }).fetch(url, { headers, body });
    const text = await answer.text();
    if (!answer.ok) throw new Error(`moto answered ${answer.status}: ${text}`);
    return text;
  }
  function query(service, fields) {
    // moto checks the signature against the form as Python would have encoded it.
    const form = `${new URLSearchParams(fields)}`.replaceAll('*', '%2A');
    return request(service, { 'content-type': 'application/x-www-form-urlencoded' }, form);
  }
  async function call(service, action, input) {
    const [target, version] = PROTOCOLS[service];
    const headers = { 'x-amz-target': `${target}.${action}`, 'content-type': `application/x-amz-json-${version}` };
    return JSON.parse((await request(service, headers, JSON.stringify(input))) || '{}');
  }

  /** The `auth` of a new user who may do only this. */
  async function user(Action, Resource = '*') {
    const UserName = uniqueName();
    await query('iam', { Action: 'CreateUser', UserName });
    const key = await query('iam', { Action: 'CreateAccessKey', UserName });
    const PolicyDocument = policy({ Action, Resource });
    await query('iam', { Action: 'PutUserPolicy', UserName, PolicyName: 'only', PolicyDocument });
    return authIn(key);
  }
  admin = await user('*');

  return {
    port,
    url,
    user,

    /** Like `user`, but temporary: it has a session token. */
    async session(Action) {
      const [RoleName, AssumeRolePolicyDocument] = [
        uniqueName(),
        policy({ Action: 'sts:AssumeRole', Principal: { AWS: '*' } }),
      ];
      const role = await query('iam', { Action: 'CreateRole', RoleName, AssumeRolePolicyDocument });
      const PolicyDocument = policy({ Action, Resource: '*' });
      await query('iam', { Action: 'PutRolePolicy', RoleName, PolicyName: 'only', PolicyDocument });
      return authIn(
        await query('sts', { Action: 'AssumeRole', RoleArn: element(role, 'Arn'), RoleSessionName: 'test' }),
      );
    },

    async queue({ fifo = false, ...attributes } = {}) {
      const QueueName = uniqueName() + (fifo ? '.fifo' : '');
      const Attributes = { ...attributes, ...(fifo && { FifoQueue: 'true' }) };
      const create = () => call('sqs', 'CreateQueue', { QueueName, Attributes });
      const { QueueUrl } = await create();
      return {
        name: QueueName,
        url: QueueUrl,
        arn: `arn:aws:sqs:${region}:${ACCOUNT}:${QueueName}`,
        create,
        remove: () => call('sqs', 'DeleteQueue', { QueueUrl }),
        /** The first ten, oldest first. They are put back, since moto deduplicates only against what a queue holds. */
        async read() {
          const all = { MaxNumberOfMessages: 10, AttributeNames: ['All'], MessageAttributeNames: ['All'] };
          const { Messages = [] } = await call('sqs', 'ReceiveMessage', { QueueUrl, ...all });
          for (const { ReceiptHandle } of Messages) {
            await call('sqs', 'ChangeMessageVisibility', { QueueUrl, ReceiptHandle, VisibilityTimeout: 0 });
          }
          return Messages.map(({ Body, Attributes, MessageAttributes }) => ({
            body: Body,
            headers: Object.fromEntries(
              Object.entries(MessageAttributes).map(([name, { StringValue }]) => [name.toLowerCase(), StringValue]),
            ),
            group: Attributes.MessageGroupId,
            deduplication: Attributes.MessageDeduplicationId,
          }));
        },
      };
    },

    async stream() {
      const StreamName = uniqueName();
      const create = () => call('kinesis', 'CreateStream', { StreamName, ShardCount: 1 });
      await create();
      return {
        name: StreamName,
        arn: `arn:aws:kinesis:${region}:${ACCOUNT}:stream/${StreamName}`,
        create,
        remove: () => call('kinesis', 'DeleteStream', { StreamName }),
        async read() {
          const start = { StreamName, ShardId: 'shardId-000000000000', ShardIteratorType: 'TRIM_HORIZON' };
          const { ShardIterator } = await call('kinesis', 'GetShardIterator', start);
          const { Records } = await call('kinesis', 'GetRecords', { ShardIterator });
          return Records.map(({ Data, PartitionKey }) => ({
            body: `${Buffer.from(Data, 'base64')}`,
            key: PartitionKey,
          }));
        },
      };
    },

    async stop() {
      await server.stop('SIGKILL');
      rmSync(home, { recursive: true });
    },
  };
}
