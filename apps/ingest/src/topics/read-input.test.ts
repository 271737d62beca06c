import { outboxRecord } from '#surehook/topics';
import fc from 'fast-check';
import { isTombstone, readInput } from './read-input';

const DATA = '{"id":9007199254740993,"p":1.10,"z":1,"10":2,"2":3}';
const HASHED = expect.stringMatching(/^evt_[\da-f]{32}$/);

function record(value, { key = null, headers = {}, offset = 0 } = {}) {
  const bytes = (text) => (text === null ? null : Buffer.from(text));
  const encoded = Object.fromEntries(Object.entries(headers).map(([name, text]) => [name, bytes(text)]));
  return {
    topic: 'orders',
    partition: 0,
    offset,
    timestamp: 1,
    key: bytes(key),
    value: bytes(value),
    headers: encoded,
  };
}

const reader = (source) => (value, options?) => readInput(record(value, options), source);
const reasonOf = (outcome) => outcome.refusal?.message;

describe('surehook', () => {
  const read = reader({ format: 'surehook' });
  const event = (more = '') => `{"tenant_id":"acme","type":"paid",${more}"data": ${DATA}}`;

  it('keeps the text of data, and a usable id', () => {
    expect(read(event('"id":"evt_1","subject":null,'))).toEqual({
      topic: 'orders',
      tenantId: 'acme',
      type: 'paid',
      id: 'evt_1',
      data: DATA,
    });
  });

  it.each([
    ['"a.b"', 'a.b'],
    ['"a\\u0000b"', 'a\uFFFDb'],
    ['{"a":1}', '{"a":1}'],
    [`"${'x'.repeat(2000)}"`, 'x'.repeat(1024)],
  ])('hashes an id that cannot be used (%#)', (id, originalId) => {
    expect(read(event(`"id":${id},`))).toMatchObject({ id: HASHED, originalId });
  });

  it('keeps every digit of a numeric id', () => {
    expect(read(event('"id":9007199254740993,')).id).toBe('9007199254740993');
  });

  it('gives a record with no id the same one each time, and another at another offset', () => {
    const [first, again, next] = [1, 1, 2].map((offset) => read(event(), { offset }).id);
    expect([first, again === first, next === first]).toEqual([HASHED, true, false]);
  });

  it.each([
    ['[]', 'must be a JSON object'],
    ['{"tenant_id":"acme","type":"paid"}', 'data: is required'],
    [event('"tenant":"acme",'), 'tenant: is not known'],
    [`{"tenant_id":"acme","type":"paid","data":${'['.repeat(101)}${']'.repeat(101)}}`, 'nested at most 100'],
  ])('says what is wrong (%#)', (value, reason) => {
    expect(reasonOf(read(value))).toContain(reason);
  });
});

describe('an outbox row', () => {
  const head = { outbox: 'billing', row: '1', tenant_id: 'acme', type: 'paid', id: 'e1', subject_version: '7' };
  const read = (payload) => {
    const { value, headers } = outboxRecord('events', head, payload);
    return reader({ format: 'surehook' })(value, { headers });
  };

  it('takes its fields from the columns', () => {
    expect(read(DATA)).toEqual({
      topic: 'orders',
      tenantId: 'acme',
      type: 'paid',
      id: 'e1',
      subjectVersion: 7,
      outbox: 'billing',
      data: DATA,
    });
  });

  it('cannot name another tenant through its payload', () => {
    expect(read('1,"tenant_id":"other"')).toMatchObject({ refusal: { code: 'invalid_json' }, tenantId: 'acme' });
  });

  it('is rejected with its size when it came as a stub', () => {
    expect(reasonOf(read(`"${'x'.repeat(3_000_000)}"`))).toMatch(/The row has 3000\d{3} bytes/);
  });
});

describe('debezium', () => {
  const read = reader({ format: 'debezium', tenant_id: 'acme' });
  const headers = { id: 'e1', eventType: 'paid' };
  const wrap = (json, type) => `{"schema":{"type":"${type}","optional":true},"payload":${json}}`;
  const envelope = (json) => `{"payload":${json},"tenant":"other"}`;
  const wrapEnvelope = (json, type, name = 'shop.public.outbox.order.Value') =>
    `{"schema":${JSON.stringify({ type: 'struct', fields: [{ type, field: 'payload' }], name })},"payload":${envelope(json)}}`;

  it.each([
    ['plain', DATA],
    ['quoted', JSON.stringify(DATA)],
    ['wrapped', wrap(DATA, 'struct')],
    ['quoted and wrapped', wrap(JSON.stringify(DATA), 'string')],
    ['binary', `"${btoa(DATA)}"`],
    ['binary and wrapped', wrap(`"${btoa(DATA)}"`, 'bytes')],
    ['enveloped', envelope(JSON.stringify(DATA))],
    ['binary and enveloped', envelope(`"${btoa(DATA)}"`)],
    ['enveloped and wrapped', wrapEnvelope(JSON.stringify(DATA), 'string')],
    ['binary, enveloped and wrapped', wrapEnvelope(`"${btoa(DATA)}"`, 'bytes')],
    ['expanded, enveloped and wrapped', wrapEnvelope(DATA, 'struct')],
  ])('reads a %s payload', (_, value) => {
    expect(read(value, { headers })).toEqual({ topic: 'orders', tenantId: 'acme', type: 'paid', id: 'e1', data: DATA });
  });

  it.each([
    '{"payload":{"n":1}}',
    '{"schema":"v2","payload":1}',
    '{"schema":{"type":"invoice"},"payload":1}',
    '"hello"',
    '"paid"',
    '{"payload":{"n":1},"eventType":"own"}',
    '{"payload":"text","n":1}',
    '{"payload": "{}", "trace_id": 1}',
    '{"n":1,"payload":"{}"}',
  ])('leaves %s alone', (value) => expect(read(value, { headers }).data).toBe(value));

  it('believes a schema that says that there is no envelope, or no base64', () => {
    expect(read(wrapEnvelope('"{}"', 'string', 'payload'), { headers }).data).toBe(envelope('"{}"'));
    expect(read(wrap('"e30="', 'string'), { headers }).data).toBe('"e30="');
  });

  it("takes the type and a selector's field from an envelope", () => {
    const value = `{"payload":${DATA},"eventType":"paid","tenant":"other"}`;
    const input = reader({ format: 'debezium', tenant_id: { field: '/tenant' } })(value, { headers: { id: 'e1' } });
    expect(input).toMatchObject({ tenantId: 'other', type: 'paid', data: DATA });
  });

  it.each([null, 'null', wrap('null', 'string'), wrap('null', 'bytes'), wrapEnvelope('null', 'string')])(
    'keeps a row whose payload is null, written as %s',
    (value) => {
      expect(isTombstone(record(value, { headers }), { format: 'debezium' })).toBe(false);
      expect(read(value, { headers })).toMatchObject({ id: 'e1', data: 'null' });
    },
  );

  it('skips a tombstone that the router did not write', () => {
    expect(isTombstone(record(null, { key: 'o1' }), { format: 'debezium' })).toBe(true);
    expect(isTombstone(record(null, { headers }), { format: 'raw' })).toBe(true);
  });

  it.each(['', wrap('"AAAAAAEC"', 'bytes'), wrap('"{}"', 'bytes'), 'Struct{payload={}}', '"{oops"'])(
    'rejects %s',
    (value) => expect(read(value, { headers })).toMatchObject({ refusal: { code: 'invalid_json' }, tenantId: 'acme' }),
  );

  it.each([
    ['o1', 'o1'],
    ['"o1"', 'o1'],
    [wrap('"o1"', 'string'), 'o1'],
    [wrap(`"${btoa('o1')}"`, 'bytes'), 'o1'],
    [wrap('9007199254740993', 'int64'), '9007199254740993'],
  ])('takes the subject from the key %s', (key, subject) => {
    expect(read(DATA, { headers, key }).subject).toBe(subject);
  });

  it('names the header that the router was not told to send', () => {
    expect(reasonOf(read(DATA))).toBe('type: is required, and the record has no header eventType');
  });
});

describe('cloudevents', () => {
  const read = reader({ format: 'cloudevents' });
  const attributes = { specversion: '1.0', id: 'a', source: '/shop', type: 'paid', tenantid: 'acme' };
  const headers = Object.fromEntries(Object.entries(attributes).map(([name, value]) => [`ce_${name}`, value]));
  const structured = (more) => JSON.stringify({ ...attributes, ...more });

  it('reads the same event in both modes', () => {
    const binary = read(DATA, { headers });
    expect(binary).toEqual({
      topic: 'orders',
      tenantId: 'acme',
      type: 'paid',
      id: HASHED,
      originalId: 'a',
      data: DATA,
    });
    expect(read(structured({ data: 0 }).replace('"data":0', `"data":${DATA}`))).toEqual(binary);
    expect(read(structured({ data_base64: btoa(DATA) }))).toEqual(binary);
  });

  it('keeps one id apart in two sources', () => {
    expect(read(structured({ source: '/other' })).id).not.toBe(read(structured()).id);
  });

  it('tells an event with no data from a tombstone', () => {
    expect(
      [record(null, { headers }), record(null)].map((each) => isTombstone(each, { format: 'cloudevents' })),
    ).toEqual([false, true]);
    expect(read(null, { headers }).data).toBe('null');
  });
});

describe("Spring's records", () => {
  const read = reader({ format: 'raw', tenant_id: { header: 'tenant' }, type: 'paid', subject: { key: true } });
  const listing = (headers) => ({
    ...headers,
    spring_json_header_types: JSON.stringify(
      Object.fromEntries(Object.keys(headers).map((name) => [name, 'java.lang.String'])),
    ),
  });

  it.each([
    ['"acme"', 'acme'],
    ['acme', 'acme'],
    ['"caf\\u00e9"', 'café'],
    ['9007199254740993', '9007199254740993'],
  ])('have the tenant %s read as %s', (tenant, expected) => {
    expect(read(DATA, { headers: listing({ tenant }) }).tenantId).toBe(expected);
  });

  it.each(['{"other":"java.lang.String"}', 'null', '{oops'])('keep the quotes of a header that %s omits', (list) => {
    expect(read(DATA, { headers: { tenant: '"a"', spring_json_header_types: list } }).tenantId).toBe('"a"');
  });

  it('have a key that its JSON serializer wrote', () => {
    expect(read(DATA, { key: '"o1"', headers: { tenant: 'a', __Key_TypeId__: 'java.lang.String' } }).subject).toBe(
      'o1',
    );
  });

  it('may be CloudEvents, and continue a trace', () => {
    const attributes = { ce_specversion: '"1.0"', ce_id: '"a"', ce_source: '"/s"', ce_type: '"t"', ce_tenantid: '"x"' };
    const headers = listing({ ...attributes, traceparent: '"00-ab"' });
    const input = reader({ format: 'cloudevents' })(DATA, { headers });
    expect(input).toMatchObject({ tenantId: 'x', type: 't', originalId: 'a', traceparent: '00-ab' });
  });
});

describe('selectors', () => {
  const read = reader({
    format: 'raw',
    tenant_id: { field: '/to/0/a~1b' },
    type: { header: 'kind' },
    id: { key: true },
    subject: { field: '/order' },
  });
  const value = '{"to":[{"a/b":"acme"}],"order":9007199254740993}';

  it('take fields from a header, the key and a pointer', () => {
    const input = read(value, { key: 'k1', headers: { kind: 'paid' } });
    expect(input).toEqual({
      topic: 'orders',
      tenantId: 'acme',
      type: 'paid',
      id: 'k1',
      subject: '9007199254740993',
      data: value,
    });
  });

  it('pick the part to send, and never the whole in its place', () => {
    const read = reader({ format: 'raw', tenant_id: { field: '/to' }, type: 'paid', data: { field: '/order' } });
    expect(read(`{"to":"acme","order": ${DATA}}`)).toMatchObject({ tenantId: 'acme', data: DATA });
    expect(reasonOf(read('{"to":"acme"}'))).toBe('data: is required, and the record has no field /order');
  });

  it('point into a key', () => {
    const read = reader({ format: 'raw', tenant_id: { key: '/to' }, type: 'paid' });
    expect(read('1', { key: '{"to":"acme"}' }).tenantId).toBe('acme');
    expect(reasonOf(read('1', { key: 'acme' }))).toContain('the key, which is not JSON');
  });

  it('take an id that is no text', () => {
    expect(read(value, { key: [0xff, 0], headers: { kind: 'paid' } }).id).toBe('ff00');
  });

  it('give the tenant of a record that is rejected', () => {
    expect(read(value)).toMatchObject({ refusal: { code: 'invalid_request' }, tenantId: 'acme' });
  });
});

it('makes of any record either a fault or an event that Postgres can store', () => {
  const bytes = fc.oneof(fc.json(), fc.string({ unit: 'binary' }), fc.uint8Array());
  const format = fc.constantFrom('raw', 'debezium', 'surehook', 'cloudevents');
  fc.assert(
    fc.property(format, bytes, bytes, (format, value, key) => {
      const input = reader({ format, tenant_id: 'acme', type: 'paid', id: { key: true } })(value, { key });
      if (input.refusal) return expect(input.refusal.code).not.toBe('invalid_record');
      expect(input.id).toMatch(/^[\w:-]{1,128}$/);
      expect(`${input.data}${input.originalId}${input.subject}`).not.toContain('\0');
      JSON.parse(input.data);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

describe('channels and tags', () => {
  const raw = (selectors) => reader({ format: 'raw', tenant_id: 'acme', type: 't', ...selectors });

  it.each([
    [{ field: '/list' }, ['a,b', '9007199254740993']],
    [{ field: '/one' }, ['Smith, J']],
    [{ field: '/none' }, undefined],
    [{ header: 'commas' }, ['eu', 'us']],
    [{ header: 'json' }, ['x', 'y']],
    [{ key: true }, ['k,1']],
    ['fixed, too', ['fixed', 'too']],
  ])('come from the selector %j', (selector, names) => {
    const value = '{"list":["a,b",9007199254740993,null,"a,b"],"one":"Smith, J"}';
    const options = { key: 'k,1', headers: { commas: 'eu, us,', json: '["x","y"]' } };
    const input = raw({ channels: selector, tags: selector })(value, options);
    expect([input.data, input.channels, input.tags]).toEqual([value, names, names]);
  });

  it.each([['"eu,us"'], ['["eu","us"]']])("come from a CloudEvent's extensions as %s", (list) => {
    const attributes = '"specversion":"1.0","id":"1","source":"/s","type":"t","tenantid":"acme"';
    const input = reader({ format: 'cloudevents' })(`{${attributes},"channels":${list},"tags":442}`);
    expect(input).toMatchObject({ channels: ['eu', 'us'], tags: ['442'] });
  });

  it('never keep out a CloudEvent that has such extensions for another use', () => {
    const attributes = { specversion: '1.0', id: '1', source: '/s', type: 't', tenantid: 'acme' };
    const event = { ...attributes, channels: { a: 1 }, tags: ['x'.repeat(256), {}, ...'abcdefghijk'] };
    const input = reader({ format: 'cloudevents' })(JSON.stringify(event));
    expect([input.type, input.channels, input.tags]).toEqual(['t', undefined, [...'abcdefghij']]);
  });

  it('are refused by name when there are too many, or one is no name', () => {
    const read = raw({ tags: { field: '/tags' } });
    expect(reasonOf(read(JSON.stringify({ tags: [...'abcdefghijk'] })))).toBe('tags: may have at most 10 tags');
    expect(reasonOf(read('{"tags":["a",{"b":1}]}'))).toMatch(/^tags\.1: /);
  });
});

describe('where', () => {
  const where = '{"visibility":"public"}';

  it.each(['raw', 'surehook', 'cloudevents', 'debezium'])('skips a %s record that is not even an event', (format) => {
    const read = reader({ format, where, tenant_id: { field: '/customer' } });
    expect(read('{"visibility":"internal"}')).toEqual({ skipped: true });
    expect(read('{"visibility":"public"}').refusal).toBeDefined();
    expect(read('{"visibility"').refusal.code).toBe('invalid_json');
  });
});
