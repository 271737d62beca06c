import { hash } from 'node:crypto';
import { verifySignature } from '#surehook/sdk';
import { destinationContract } from '../contract';
import { startFront, withSecret } from './front';
import { startMoto } from './moto';

const LARGEST_DATA = 'a'.repeat(1024 * 1024 - 2);
let moto;
// The first run installs it.
beforeAll(async () => void (moto = await startMoto()), 600_000);
afterAll(() => moto?.stop());

/** `open` makes a queue or a stream, and gives it with its endpoint's fields. */
async function farSide(title, { missing, throttled, right, open, ...more }) {
  const [front, auth] = [await startFront(moto.port), await moto.user(right)];
  return {
    ...more,
    proxy: front.proxy,
    stop: front.stop,
    withPassword: withSecret,
    says: {
      refusal: new RegExp(`^${title} answered 400 \\S*${missing}`),
      slowDown: new RegExp(`^${title} answered 400 ${throttled}: Rate exceeded$`),
      wrongCredentials: new RegExp(`^${title} answered 403 SignatureDoesNotMatch: The request signature`),
    },
    async inbox() {
      const { url, fields, ...inbox } = await open();
      const body = JSON.stringify({ __type: throttled, message: 'Rate exceeded' });
      return {
        ...inbox,
        fields: { url: front.proxy.reroute(url), auth, ...fields },
        refuse: () => inbox.remove().then(() => inbox.create),
        slowDown: () => front.answer(inbox.name, { status: 400, body }),
      };
    },
  };
}

async function expectDeadAtOnce(owner, event, error) {
  const dead = await owner.delivery(await owner.publish(event), { status: 'dead' });
  expect(dead).toMatchObject({ reason: 'client_error', attempts: [{ error: expect.stringMatching(error) }] });
}

describe('SQS', () => {
  const stage = destinationContract(() =>
    farSide('SQS', {
      missing: '(QueueDoesNotExist|NonExistentQueue)',
      throttled: 'RequestThrottled',
      right: 'sqs:SendMessage',
      keepsOneCopy: true,
      open: async () => ({ ...(await moto.queue({ fifo: true })), fields: { destination: 'sqs' } }),
    }),
  );
  const connectTo = ({ url }, more = {}) => stage.connect((fields) => ({ ...fields, url, ...more }));

  describe('by its own rules', () => {
    it.concurrent('groups by subject, whatever that holds, and deduplicates by id', async () => {
      const { inbox, publish, delivery } = await stage.connect();
      const long = 'Müller & Söhne 🎉 '.repeat(10);
      for (const [id, subject] of [['a'.repeat(128), 'inv/1'], ['b:2', long], ['c']]) {
        await delivery(await publish({ id, subject }), { status: 'succeeded' });
      }
      expect(await inbox.read()).toMatchObject([
        { deduplication: 'a'.repeat(128), group: 'inv/1' },
        { deduplication: 'b:2', group: hash('sha256', long) },
        { deduplication: 'c', group: 'c' },
      ]);
    });

    it.concurrent('gives a standard queue a replay too, with a key that may only send to it', async () => {
      const queue = await moto.queue();
      const auth = await moto.user('sqs:SendMessage', queue.arn);
      const { publish, delivery } = await connectTo(queue, { auth });
      const event = await publish();
      await stage.surehook.api.ok(
        'POST',
        `/v1/deliveries/${(await delivery(event, { status: 'succeeded' })).id}/replay`,
      );
      await stage.arrivals(queue, 2);

      const other = await connectTo(await moto.queue(), { auth });
      await stage.failure(other, await other.publish(), /^SQS answered 403 AccessDenied: .* sqs:SendMessage/);
    });

    it.concurrent('sends ten attributes that verify, under a temporary key', async () => {
      const added = { headers: { 'x-team': 'a  b', 'x.zone': 'eu' }, header_prefix: 'svix' };
      const auth = await moto.session('sqs:SendMessage');
      const { inbox, endpoint, path } = await stage.connect((fields) => ({ ...fields, ...added, auth }));
      await stage.surehook.api.ok('POST', `${path}/test`, { type: 'invoice.paid' });
      const [{ body, headers }] = await stage.arrivals(inbox, 1);
      expect(Object.keys(headers)).toHaveLength(10);
      expect(headers).toMatchObject({ ...added.headers, 'surehook-test': 'true', 'svix-id': JSON.parse(body).id });
      expect(verifySignature(body, headers, endpoint.secret).id).toBe(JSON.parse(body).id);
    });

    it.concurrent('makes a dead letter of what the queue can never take', async () => {
      const owner = await connectTo(await moto.queue({ MaximumMessageSize: '1024' }));
      await expectDeadAtOnce(owner, { data: LARGEST_DATA }, /^The body is too large: .* SQS takes at most 1048576/);
      await expectDeadAtOnce(owner, { data: 'a'.repeat(1024) }, /^The body is too large: .* shorter than 1024 bytes/);
      await expectDeadAtOnce(owner, { data: '\uffff' }, /^The body has the character U\+FFFF/);
    });

    it.concurrent('refuses by name what it cannot honour', async () => {
      const { fields } = await stage.far.inbox();
      const refusals = [
        [{ auth: null }, 'auth'],
        [{ auth: { ...fields.auth, region: undefined } }, 'auth.region'],
        [{ batch: { max_events: 2 } }, 'batch'],
        [{ url: fields.url.replace('.fifo', ''), ordering: 'subject' }, 'ordering'],
        [{ header_prefix: 'svix', headers: { a: '1', b: '2', c: '3' } }, 'headers'],
        [{ url: fields.url.replace('//', '//key:secret@') }, 'url'],
      ];
      for (const [change, path] of refusals) {
        const { body } = await stage.surehook.api.post('/v1/endpoints', { tenant_id: 'acme', ...fields, ...change });
        expect(body.errors).toMatchObject([{ path }]);
      }
    });
  });
});

describe('Kinesis', () => {
  const stage = destinationContract(() =>
    farSide('Kinesis', {
      missing: 'ResourceNotFoundException',
      throttled: 'ProvisionedThroughputExceededException',
      right: 'kinesis:PutRecord',
      async open() {
        const stream = await moto.stream();
        return { ...stream, url: moto.url, fields: { destination: 'kinesis', options: { stream: stream.name } } };
      },
    }),
  );

  describe('by its own rules', () => {
    it.concurrent('keys a record by its subject, in a stream that is named by its ARN', async () => {
      const { inbox, path, endpoint, publish, delivery } = await stage.connect();
      await stage.surehook.api.ok('PATCH', path, { options: { stream: inbox.arn } });
      const subject = 'é '.repeat(127) + 'é';
      await delivery(await publish({ subject }), { status: 'succeeded' });
      await delivery(await publish({ id: 'no-subject' }), { status: 'succeeded' });
      await stage.surehook.api.ok('PATCH', path, { ordering: 'endpoint' });
      await delivery(await publish({ subject }), { status: 'succeeded' });
      expect((await inbox.read()).map(({ key }) => key)).toEqual([subject, 'no-subject', endpoint.id]);
    });

    it.concurrent('makes a dead letter of a body that is too large', async () => {
      await expectDeadAtOnce(await stage.connect(), { data: LARGEST_DATA }, /^The body is too large: .* Kinesis takes/);
    });

    it.concurrent('refuses by name what it cannot honour', async () => {
      const { fields } = await stage.far.inbox();
      const headers = {
        headers: { a: '1' },
        header_prefix: 'svix',
        legacy_signature: { header: 'x', encoding: 'hex' },
      };
      const wrong = { ...fields, ...headers, batch: { max_events: 2 }, options: null };
      const { body } = await stage.surehook.api.post('/v1/endpoints', { tenant_id: 'acme', ...wrong });
      const paths = body.errors.map(({ path }) => path);
      expect(paths).toEqual(['options.stream', 'batch', 'header_prefix', 'headers', 'legacy_signature']);
    });
  });
});
