import { TestRegistry } from '#surehook/testing';
import { Type } from 'avsc';
import fc from 'fast-check';
import { parse } from 'protobufjs';
// Made by `records.py` beside it. The interop suite makes the same records afresh.
import recorded from '../../test/confluent/recorded.json';
import { readInput } from '../topics/read-input';
import { BUILT_IN_FILES } from './protobuf-built-ins';
import { Registry } from './registry';
import { schemasOf } from './unframe';

const RAW = { format: 'raw', tenant_id: 'acme', type: 'paid' };
let server, registry;

beforeAll(async () => {
  server = await TestRegistry.start(recorded.schemas);
  server.login = 'surehook:a:b';
  registry = registryAt(`${server.url}/`);
});
afterEach(() => (server.failure = undefined));
afterAll(() => server.close());

const registryAt = (url, password = 'a:b') => new Registry({ url, username: 'surehook', password });
const place = { topic: 'orders', partition: 0, offset: 0, timestamp: 1, key: null, headers: {} };

function recordOf({ key, value, headers }) {
  const bytes = (base64) => base64 && Buffer.from(base64, 'base64');
  const named = Object.entries(headers).map(([name, base64]) => [name, bytes(base64)]);
  return { ...place, key: bytes(key), value: bytes(value), headers: Object.fromEntries(named) };
}

async function read(record, source = RAW, from = registry) {
  const whole = { ...place, ...record };
  return readInput(whole, source, await from?.decoders(schemasOf([whole], source)));
}

function framed(schemaType, schema, body, references?) {
  const text = typeof schema === 'string' ? schema : JSON.stringify(schema);
  return Buffer.concat([server.add({ subject: 's', schemaType, schema: text, references }), Buffer.from(body)]);
}

const outcomeOf = async (...frame) => {
  const { data, refusal } = await read({ value: framed(...frame) });
  return data ?? `${refusal.code}: ${refusal.message}`;
};
const encoded = (type, value) => Type.forSchema(type).toBuffer(value);
const struct = (name, fields) => ({ type: 'record', name, fields });

describe("records of Confluent's serializers", () => {
  it.each(recorded.records)('$name is read', async ({ source, event, ...record }) => {
    expect(await read(recordOf(record), source)).toMatchObject({ tenantId: 'acme', ...event });
  });

  it.each(recorded.records)('$name is rejected with the cure where there is no registry', async (record) => {
    const { refusal } = await read(recordOf(record), record.source, null);
    expect(refusal).toMatchObject({ code: 'no_schema_registry', message: expect.stringContaining('schema_registry') });
  });

  it('give JSON or a fault, however they are damaged', async () => {
    const damage = [fc.constantFrom(...recorded.records), fc.nat(), fc.uint8Array({ maxLength: 12 })];
    const property = fc.asyncProperty(...damage, async (each, at, bytes) => {
      const record = recordOf(each);
      record.value = Buffer.concat([record.value.subarray(0, 5 + (at % record.value.length)), bytes]);
      const { data, refusal } = await read(record, each.source);
      expect(refusal?.code ?? JSON.parse(data)).toBeDefined();
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('Avro', () => {
  it.each([
    [{ type: 'long', logicalType: 'timestamp-micros' }, -1, '"1969-12-31T23:59:59.999999Z"'],
    [{ type: 'long', logicalType: 'timestamp-nanos' }, 1, '"1970-01-01T00:00:00.000000001Z"'],
    [{ type: 'long', logicalType: 'timestamp-millis' }, 2 ** 50, String(2 ** 50)],
    [{ type: 'int', logicalType: 'time-millis' }, 1500, '"00:00:01.500"'],
    [{ type: 'int', logicalType: 'unheard-of' }, 7, '7'],
    [{ type: 'long', 'connect.name': 'io.debezium.time.MicroTimestamp' }, 1, '"1970-01-01T00:00:00.000001"'],
    [{ type: 'bytes', logicalType: 'decimal', precision: 3 }, Buffer.from([0x80]), '"-128"'],
    [{ type: 'bytes', logicalType: 'big-decimal' }, Buffer.from([2, 123, 4]), '"1.23"'],
    [
      { type: 'fixed', name: 'D', size: 12, logicalType: 'duration' },
      Buffer.from([1, 0, 0, 0, 2, 0, 0, 0, 5, 0, 0, 0]),
      '"P1M2DT0.005S"',
    ],
    [
      struct('io.debezium.data.VariableScaleDecimal', [
        { name: 'scale', type: 'int' },
        { name: 'value', type: 'bytes' },
      ]),
      { scale: 1, value: Buffer.from([15]) },
      '"1.5"',
    ],
    ['double', -Infinity, '"-Infinity"'],
  ])('reads %j', async (type, value, json) => {
    const schema = struct('R', [{ name: 'v', type }]);
    expect(await outcomeOf('AVRO', schema, encoded(type, value))).toBe(`{"v":${json}}`);
  });

  it('takes a record that refers to itself, and a default that does not fit', async () => {
    const schema = struct('a.List', [{ name: 'next', type: [{ type: 'List' }, 'null'], default: null }]);
    expect(await outcomeOf('AVRO', schema, [0, 2])).toBe('{"next":{"next":null}}');
  });

  it('reads an array in blocks that give their size', async () => {
    expect(await outcomeOf('AVRO', { type: 'array', items: 'int' }, [3, 4, 2, 4, 2, 6, 0])).toBe('[1,2,3]');
  });

  it.each([
    [{ type: 'array', items: 'null' }, encoded('long', 1e12), 'data_too_large'],
    [{ type: 'array', items: 'int' }, [20, 2], 'ends too soon'],
    ['"int"', [2, 2], 'bytes are left'],
    [['null', 'int'], [6], 'no branch 3'],
    ['"shop.Unknown"', [], 'unreadable_schema'],
  ])('rejects what cannot be %j', async (schema, body, reason) => {
    expect(await outcomeOf('AVRO', schema, body)).toContain(reason);
  });
});

describe('Protobuf as text, as a registry serves it', () => {
  const file = (body) => `syntax = "proto3"; package shop; ${body}`;

  it('has references, built-in imports, nested messages, and maps in either spelling', async () => {
    server.add({ subject: 'a/b', schemaType: 'PROTOBUF', schema: file('message Party { string tenant_id = 1; }') });
    const schema = file(`import "party.proto"; import "confluent/meta.proto"; import "google/protobuf/descriptor.proto";
      extend google.protobuf.FieldOptions { bool secret = 50000; }
      enum First { NONE = 0; }
      message Other {}
      message Outer {
        enum Kind { ANY = 0; }
        message Skipped {}
        message Inner {
          Party to = 1 [(confluent.field_meta) = { doc: "who", tags: ["PII"] }];
          map<string, int64> short = 2;
          repeated .shop.Outer.Inner.LongEntry long = 3;
          message LongEntry { option map_entry = true; string key = 1; Party value = 2; }
        }
      }`);
    const { root } = parse(
      file('message P { string t = 1; } message M { P a = 1; map<string, int64> b = 2; map<string, P> c = 3; }'),
    );
    const message = root.lookupType('M').encode({ a: { t: 'x' }, b: { k: 1 }, c: { k: { t: 'y' } } });
    const references = [{ name: 'party.proto', subject: 'a/b', version: 1 }];
    expect(await outcomeOf('PROTOBUF', schema, [4, 2, 2, ...message.finish()], references)).toBe(
      '{"to":{"tenantId":"x"},"short":{"k":"1"},"long":{"k":{"tenantId":"y"}}}',
    );
  });

  it('may import any built-in file', async () => {
    const imports = [...BUILT_IN_FILES.keys()].map((name) => `import "${name}";`).join(' ');
    const schema = file(`${imports} message M { google.type.Month month = 1; }`);
    expect(await outcomeOf('PROTOBUF', schema, [0, 8, 3])).toBe('{"month":"MARCH"}');
  });

  it("gives Debezium a text column's payload", async () => {
    const schema = 'syntax = "proto3"; package google.protobuf; message StringValue { string value = 1; }';
    const value = framed('PROTOBUF', schema, [0, 10, 5, ...Buffer.from('[1.0]')]);
    expect((await read({ value }, { ...RAW, format: 'debezium' })).data).toBe('[1.0]');
  });

  it.each([
    ['message M {}', [2, 2], 'a message that the schema does not have'],
    ['message M { string s = 1; }', [0, 10, 5], 'invalid_record'],
    ['import "/etc/other.proto"; message M { Other o = 1; }', [0], 'unreadable_schema'],
  ])('rejects what cannot be %s', async (body, bytes, reason) => {
    expect(await outcomeOf('PROTOBUF', file(body), bytes)).toContain(reason);
  });
});

describe('the registry', () => {
  it('is asked once for a schema, and not for plain JSON or an unused key', async () => {
    const value = framed('JSON', {}, '1.10');
    const before = server.requests.length;
    const outcomes = [];
    for (const each of [value, value, Buffer.from('2')])
      outcomes.push(await read({ value: each, key: Buffer.alloc(8) }));
    expect([outcomes.map(({ data }) => data), server.requests.length - before]).toEqual([['1.10', '1.10', '2'], 1]);
  });

  it('is asked again for a schema that it lacked', async () => {
    const value = framed('JSON', {}, '1');
    const schema = server.schemas.pop();
    expect(await read({ value })).toMatchObject({ refusal: { code: 'unknown_schema' }, tenantId: 'acme' });
    server.add(schema);
    expect((await read({ value })).data).toBe('1');
  });

  it('leaves an id alone that only looks framed', async () => {
    const record = { value: Buffer.from('1'), key: Buffer.from('00ffffffff01', 'hex') };
    for (const from of [registry, null]) {
      expect((await read(record, { ...RAW, id: { key: true } }, from)).id).toBe('00ffffffff01');
    }
  });

  it.each([
    [500, '{"error_code":50001}', 'answered 500'],
    [429, '', 'answered 429'],
    [403, '', 'check the username'],
    [404, '{"error_code":404}', 'check its url'],
    [302, '', 'check its url'],
    [200, '<html>', 'check its url'],
  ])('rejects nothing when it answers %d %s', async (status, body, reason) => {
    server.failure = [status, body];
    await expect(read({ value: framed('JSON', {}, '1') })).rejects.toThrow(reason);
  });

  it('rejects nothing for a wrong password, or when it is down', async () => {
    const record = { value: framed('JSON', {}, '1') };
    await expect(read(record, RAW, registryAt(server.url, 'wrong'))).rejects.toThrow('answered 401');
    const down = await TestRegistry.start();
    down.close();
    await expect(read(record, RAW, registryAt(down.url))).rejects.toThrow('cannot be reached');
  });
});
