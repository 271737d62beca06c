import fc from 'fast-check';
import { hash } from 'node:crypto';
import { renderEnvelope } from '#surehook/domain';
import { buildRequest } from '../../attempt/build-request';
import { headersOf } from '../destination';
import { answered } from '../http/outcome';
import { AwsDestination } from './aws-destination';
import { kinesis } from './kinesis';
import { s3 } from './s3';
import { sqs } from './sqs';

const QUEUE = 'https://sqs.eu-west-1.amazonaws.com/123456789012/orders';
const BUCKET = 'https://events.s3.eu-west-1.amazonaws.com';
const URLS = { sqs: QUEUE, kinesis: 'https://kinesis.eu-west-1.amazonaws.com', s3: BUCKET };
const RECEIPTS = {
  sqs: { status: 200, excerpt: '{"MessageId":"m"}' },
  kinesis: { status: 200, excerpt: '{"SequenceNumber":"1","ShardId":"s"}' },
  s3: { status: 200, excerpt: '', etag: '"e"' },
};
const MIB = 1024 * 1024;
const auth = {
  type: 'aws',
  access_key_id: 'ASIAEXAMPLEKEYID0001',
  secret_access_key: 'made/up+secret/for/this/test/0123456789a',
  session_token: Array.from({ length: 12 }, (_, at) => hash('sha256', `${at}`, 'base64').slice(0, -1)).join(''),
  region: 'eu-west-1',
};

/** Sends an event through a stand-in for HTTP, which gives `answer`. */
async function send(service, { url = URLS[service.name], answer = RECEIPTS[service.name], ...given } = {}) {
  const { id = 'inv_1:paid', subject, test, attempt = 1, headers, ordering = 'none', stream = 'orders' } = given;
  const { origin, pathname: path } = new URL(url);
  const secrets = { secret: 'whsec_c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmV0', headers, auth };
  const target = { id: 'ep_1', destination: service.name, origin, path, payload: 'full', ordering, secrets };
  const envelope = renderEnvelope({ id, type: 'invoice.paid', subject }, '{}');
  const transformed = given.transformed && { url, method: 'POST', headers: {}, ...given.transformed };
  const webhook = { id, job: { attempt, test }, envelope, traceparent: '00-a-b-01', transformed };
  const message = buildRequest(webhook, target, secrets, { signatureHeader: 'Surehook-Signature' }, 0);
  let request;
  const http = { send: async (sent) => ((request = sent), answered(answer)) };
  const outcome = await new AwsDestination(service, http).send(message, { ...target, options: { stream } });
  const input = request && service !== s3 ? JSON.parse(request.body) : undefined;
  return { outcome, message, request, input, headers: request && headersOf(request) };
}

const someHeaders = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`x-${at}`, 'a']));
const deadAtOnce = (error) => ({
  outcome: { kind: 'rejected', retries: 'none', error: expect.stringMatching(error) },
  request: undefined,
});

describe('SQS', () => {
  it('carries each header as an attribute, and gives a standard queue no group', async () => {
    const { input, message, request } = await send(sqs, { subject: 'inv_1' });
    const attributes = Object.entries(headersOf(message)).map(([name, StringValue]) => [
      name,
      { DataType: 'String', StringValue },
    ]);
    expect(input).toEqual({
      QueueUrl: QUEUE,
      MessageBody: `${message.body}`,
      MessageAttributes: Object.fromEntries(attributes),
    });
    expect(request).toMatchObject({ method: 'POST', path: '/' });
  });

  it("keeps the signatures, the mark of a test and the endpoint's headers when there are more than ten", async () => {
    const { input } = await send(sqs, { headers: someHeaders(5), test: true });
    expect(Object.keys(input.MessageAttributes)).toEqual([
      ...Object.keys(someHeaders(5)),
      ...['webhook-id', 'webhook-timestamp', 'webhook-signature', 'Surehook-Signature', 'surehook-test'],
    ]);
    expect((await send(sqs, { headers: someHeaders(5) })).input.MessageAttributes).toHaveProperty('traceparent');
  });

  it.each([
    [{ body: '' }, /body is empty/],
    [{ body: '"\uffff"' }, /U\+FFFF/],
    [{ body: 'a\0' }, /U\+0000/],
    [{ headers: someHeaders(7) }, /11 headers, and SQS takes at most 10/],
    [{ headers: { 'aws.x': 'a' } }, /header aws.x cannot be an attribute/],
  ])('does not send %j', async (transformed, error) => {
    expect(await send(sqs, { transformed })).toMatchObject(deadAtOnce(error));
  });

  it('counts the attributes in the size, to the byte', async () => {
    const sized = (bytes) => send(sqs, { transformed: { body: '😀\t\r\n'.padEnd(bytes - 2, 'a') } });
    const { MessageAttributes } = (await sized(10)).input;
    const taken = Object.entries(MessageAttributes).map(([name, value]) => name + value.DataType + value.StringValue);
    const room = MIB - taken.join('').length;
    expect((await sized(room)).outcome.kind).toBe('ok');
    expect(await sized(room + 1)).toMatchObject(deadAtOnce(`too large: it has ${room + 1} bytes, and SQS takes`));
  });

  it.each([
    [{ subject: 'inv_1' }, 'inv_1'],
    [{ subject: 'Müller & Söhne' }, hash('sha256', 'Müller & Söhne')],
    [{}, 'inv_1:paid'],
    [{ subject: 'inv_1', ordering: 'endpoint' }, 'ep_1'],
  ])('puts %j in the group %s', async (given, MessageGroupId) => {
    const { input } = await send(sqs, { url: `${QUEUE}.fifo`, ...given });
    expect(input).toMatchObject({ MessageGroupId, MessageDeduplicationId: 'inv_1:paid' });
  });

  it('gives each subject a valid group of its own', async () => {
    const subjects = fc.string({ unit: fc.constantFrom('a', '~', ' ', 'é', '😀'), minLength: 1, maxLength: 4 });
    const pair = fc.tuple(fc.constantFrom('', 'a'.repeat(126), 'a'.repeat(247)), subjects, subjects);
    const groupOf = async (subject) => (await send(sqs, { url: `${QUEUE}.fifo`, subject })).input.MessageGroupId;
    const holds = async ([start, a, b]) => {
      const groups = [await groupOf(start + a), await groupOf(start + b)];
      expect(groups[0]).toMatch(/^[\x21-\x7e]{1,128}$/);
      expect(groups[0] === groups[1]).toBe(a === b);
    };
    await fc.assert(fc.asyncProperty(pair, holds), { seed: 1 });
  });
});

describe('Kinesis', () => {
  it('names a stream by its ARN, and keys a record by its subject', async () => {
    const stream = 'arn:aws:kinesis:eu-west-1:123456789012:stream/orders';
    const { input, message } = await send(kinesis, { stream, subject: 'é 😀' });
    expect(input).toEqual({ StreamARN: stream, PartitionKey: 'é 😀', Data: message.body.toString('base64') });
  });

  it('counts the key in the size, to the byte', async () => {
    const sized = (bytes) => send(kinesis, { subject: 'é', transformed: { body: 'a'.repeat(bytes) } });
    expect((await sized(MIB - 2)).outcome.kind).toBe('ok');
    expect(await sized(MIB - 1)).toMatchObject(deadAtOnce(/too large/));
  });
});

describe('S3', () => {
  it.each([
    ['', '/inv_1%3Apaid.json'],
    ['/in', '/in/inv_1%3Apaid.json'],
    ['/in//box/', '/in/box/inv_1%3Apaid.json'],
    ["/a+b (é)/100%/it's", '/a%2Bb%20%28%C3%A9%29/100%25/it%27s/inv_1%3Apaid.json'],
  ])('writes each attempt under "%s" to %s', async (prefix, path) => {
    for (const attempt of [1, 2]) {
      expect((await send(s3, { url: BUCKET + prefix, attempt })).request).toMatchObject({ method: 'PUT', path });
    }
  });

  it("signs the body and the metadata, and lets no header of the endpoint's give S3 an order", async () => {
    const { headers, message } = await send(s3, { headers: { 'x-amz-acl': 'public-read', Authorization: 'mine' } });
    expect(headers).toMatchObject({
      host: new URL(BUCKET).host,
      'content-type': 'application/json',
      'x-amz-content-sha256': hash('sha256', message.body),
      'x-amz-meta-authorization': 'mine',
      'x-amz-security-token': auth.session_token,
      authorization: expect.stringMatching(/eu-west-1\/s3\/aws4_request, SignedHeaders=.*x-amz-meta-webhook-signature/),
    });
    expect(headers).not.toHaveProperty('x-amz-acl');
  });

  it('does not send more metadata than S3 keeps', async () => {
    const transformed = { headers: { a: 'b'.repeat(2000) } };
    expect(await send(s3, { transformed })).toMatchObject(deadAtOnce(/at most 2048 as metadata/));
  });
});

describe('a transformation', () => {
  it('may choose the queue or the folder', async () => {
    expect((await send(sqs, { transformed: { url: `${QUEUE}-2` } })).input.QueueUrl).toBe(`${QUEUE}-2`);
    expect((await send(s3, { id: 'a', transformed: { url: `${BUCKET}/2027` } })).request.path).toBe('/2027/a.json');
  });

  it.each([
    [{ method: 'PATCH' }, 'webhook.method cannot be changed for s3'],
    [{ url: `${BUCKET}/?acl` }, 'webhook.url must have no query or fragment'],
  ])('may not give %j', async (transformed, why) => {
    const outcome = { kind: 'rejected', cause: 'transformation', error: `The transformation failed: ${why}` };
    expect(await send(s3, { transformed })).toMatchObject({ outcome, request: undefined });
  });
});

describe('an answer', () => {
  const json = (type, message = 'Why') => JSON.stringify({ __type: type, message });
  const xml = (code, message = 'Why') =>
    `<?xml version="1.0"?>\n<Error><Code>${code}</Code><Message>${message}</Message>`;
  const outcomeOf = async (service, status, excerpt, more) =>
    (await send(service, { answer: { status, excerpt, ...more } })).outcome;

  it.each([
    [400, json('com.amazonaws.sqs#RequestThrottled'), 'slow_down', undefined],
    [403, json('ThrottlingException'), 'slow_down', undefined],
    [400, json('KMS.ThrottlingException'), 'slow_down', undefined],
    [400, json('ProvisionedThroughputExceededException'), 'slow_down', undefined],
    [503, xml('SlowDown'), 'slow_down', undefined],
    [502, '<html>Bad gateway</html>', 'unavailable', undefined],
    [500, xml('InternalError'), 'rejected', undefined],
    [400, xml('RequestTimeout'), 'rejected', undefined],
    [301, xml('PermanentRedirect'), 'rejected', undefined],
    [200, xml('InternalError'), 'rejected', undefined],
    [400, json('com.amazonaws.sqs#QueueDoesNotExist'), 'rejected', 'few'],
    [403, xml('SignatureDoesNotMatch'), 'rejected', 'few'],
    [410, '', 'rejected', 'few'],
    [400, json('InvalidMessageContents'), 'rejected', 'none'],
  ])('of %d with %s is %s', async (status, excerpt, kind, retries) => {
    const outcome = await outcomeOf(sqs, status, excerpt);
    expect([outcome.kind, outcome.retries, outcome.status]).toEqual([kind, retries, status]);
    expect(outcome.error).toContain(`${status}`);
  });

  it.each([
    [413, ''],
    [400, xml('EntityTooLarge')],
    [400, json('InvalidParameterValue', 'Reason: Message must be shorter than 1024 bytes.')],
  ])('of %d with %s says that the body is too large', async (status, excerpt) => {
    const error = expect.stringMatching(/^The body is too large: it has \d+ bytes, and SQS answered /);
    expect(await outcomeOf(sqs, status, excerpt)).toMatchObject({ retries: 'none', cause: 'too_large', error });
  });

  it.each([sqs, kinesis, s3])("of 200 from another server is not $title's receipt", async (service) => {
    const error = `Answered 200, but not as ${service.title} does: check the URL`;
    const pages = ['OK', '<html></html>', '{}', 'null', '{"MessageId":1,"SequenceNumber":""}'];
    for (const page of pages) {
      expect(await outcomeOf(service, 200, page, { etag: '"e"' })).toMatchObject({ kind: 'rejected', error });
    }
    expect(await outcomeOf(service, 200, '')).toMatchObject({ kind: 'rejected', error });
  });

  it("is told in AWS's words, and keeps its Retry-After", async () => {
    const slow = await outcomeOf(s3, 503, xml('SlowDown', 'Rate &amp; &apos;size&apos;'), { retryAfter: '3' });
    expect(slow).toMatchObject({ error: "S3 answered 503 SlowDown: Rate & 'size'", retryAfter: '3' });
    const refused = await outcomeOf(kinesis, 400, json('ResourceNotFoundException', 'No "é"\0'));
    expect(refused.error).toBe('Kinesis answered 400 ResourceNotFoundException: No "é" ');
  });

  it('shows no credential, wherever it was cut', async () => {
    const { access_key_id: key, secret_access_key: secret, session_token: token } = auth;
    const quoted = `Credential=${key}/x x-amz-security-token:${token}`;
    const answers = [
      json('InvalidSignatureException', `No match.\n\nThe Canonical String should have been\n'${quoted}'`),
      json('UnrecognizedClientException', `token=${token}`).replaceAll('/', '\\/'),
      `${xml('SignatureDoesNotMatch', key)}<CanonicalRequestBytes>${Buffer.from(token).toString('hex')}`,
      `<html>You sent ${quoted} ${secret}</html>`,
      JSON.stringify({ echo: `token=${token}` }).replaceAll('/', '\\/'),
    ];
    const whole = [key, secret, token, Buffer.from(token).toString('hex')].join(' ');
    const holds = async (answer, end) => {
      const { error, excerpt } = await outcomeOf(sqs, 403, answer.slice(0, end));
      const shown = `${error} ${excerpt}`;
      const pieces = Array.from({ length: shown.length - 15 }, (_, at) => shown.slice(at, at + 16));
      expect(pieces.filter((piece) => whole.includes(piece))).toEqual([]);
    };
    await fc.assert(fc.asyncProperty(fc.constantFrom(...answers), fc.noBias(fc.nat(800)), holds), { seed: 1 });
  });
});
