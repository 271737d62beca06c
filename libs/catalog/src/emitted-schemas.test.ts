import { z } from 'zod';
import { compilePattern } from './patterns';
import { compilePayloadSchema } from './payload-schema';

const DRAFT_04 = 'http://json-schema.org/draft-04/schema#';
const address = { type: 'object', required: ['city'], properties: { city: { type: 'string' } } };
const withAddress = (field) => ({ properties: { to: field }, components: { schemas: { Address: address } } });
const ref = { $ref: '#/components/schemas/Address' };

// The kind, a schema, data that fits, and data that does not.
it.each([
  ...[{ allOf: [ref] }, { oneOf: [ref] }, { type: 'object', allOf: [ref] }, ref].map((field) => [
    `nullable beside ${Object.keys(field)}`,
    withAddress({ ...field, nullable: true }),
    [{ to: null }, { to: { city: 'Oslo' } }],
    [{ to: {} }, { to: 1 }],
  ]),
  ['a nullable enum', { type: 'string', enum: ['a'], nullable: true }, ['a', null], ['b']],
  ['nullable alone', { items: { nullable: true }, minItems: 1 }, [[null], [1]], [[]]],
  ['nullable: false', { nullable: false, allOf: [address] }, [{ city: '' }], [null]],
  [
    'a field after a nullable one',
    { properties: { a: { nullable: true, enum: [1] }, b: address } },
    [{ a: null }],
    [{ a: null, b: 1 }],
  ],
  ["Swagger's x-nullable", { type: 'integer', 'x-nullable': true }, [1, null], ['1']],
  [
    'fields that are named like keywords',
    { properties: { nullable: { type: 'boolean' }, id: { const: { id: 'a' } }, examples: { type: 'string' } } },
    [{ nullable: true, id: { id: 'a' } }],
    [{ nullable: 1 }, { id: {} }, { examples: 1 }],
  ],
  [
    'a $ref into a nullable schema',
    { properties: { a: { nullable: true, anyOf: [address] }, b: { $ref: '#/properties/a/anyOf/0' } } },
    [{ b: { city: '' } }],
    [{ b: null }],
  ],
  ['exclusive flags', { minimum: 0, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: false }, [1, 9], [0, 10]],
  ["pydantic 1's tuples", { items: [{ type: 'string' }, { type: 'integer' }] }, [['a', 1]], [[1, 1]]],
  ["pydantic's durations", { format: 'duration' }, ['PT1.5S', '-P1D', 'P1Y2DT3H'], ['P', 'PT', '1s']],
  ['large amounts of money', { multipleOf: 0.01 }, [99999999.99, 123456789012.34], [99999999.995]],
  [
    'named examples and empty notes',
    { type: 'string', examples: { a: { value: 'a' } }, description: null },
    ['a'],
    [1],
  ],
  ['required as a flag', { properties: { a: { required: true }, b: { required: false } } }, [{ a: 1 }], [{ b: 1 }]],
  ['a repeated $id', { properties: { a: { $id: 'A', ...address }, b: { $id: 'A', ...address } } }, [{}], [{ b: {} }]],
  [
    'a discriminator',
    {
      $schema: 'https://spec.openapis.org/oas/3.1/dialect/base',
      oneOf: [address],
      discriminator: { propertyName: 'city' },
    },
    [{ city: 'a' }],
    [{}],
  ],
  ['draft-06', { $schema: 'http://json-schema.org/draft-06/schema#', exclusiveMinimum: 0 }, [1], [0]],
  ['the latest draft, unnamed', { $schema: 'http://json-schema.org/schema#', type: 'string' }, ['a'], [1]],
  [
    "NJsonSchema's output",
    {
      $schema: DRAFT_04,
      id: 'Order',
      additionalProperties: false,
      properties: {
        Id: { id: 'label', type: 'string', format: 'guid' },
        To: { id: 'label', oneOf: [{ type: 'null' }, { $ref: '#/definitions/Address' }] },
        State: { type: 'integer', 'x-enumNames': ['New', 'Default', 'Paid'], enum: [0, 0, 1] },
      },
      definitions: { Address: address },
    },
    [{ Id: 'a', To: null, State: 1 }],
    [{ To: {} }, { State: 2 }],
  ],
  [
    "a $ref to draft-04's id",
    { $schema: DRAFT_04, items: { $ref: '#address' }, definitions: { a: { id: '#address', ...address } } },
    [[{ city: '' }]],
    [[{}]],
  ],
])('takes %s', (_, schema, fitting, others) => {
  const check = compilePayloadSchema(schema);
  expect(fitting.map(check)).toEqual(fitting.map(() => undefined));
  for (const data of others) expect(check(data)).toBeDefined();
});

it.each(['draft-4', 'draft-7', 'draft-2020-12', 'openapi-3.0'])('takes what zod emits for %s', (target) => {
  const order = z.object({
    mail: z.email(),
    at: z.iso.datetime(),
    wait: z.iso.duration(),
    code: z.string().startsWith('a-b'),
    amount: z.number().positive(),
    pair: z.tuple([z.string(), z.int()]),
    state: z.enum(['new']).nullable(),
    either: z.union([z.string(), z.int()]).nullable(),
  });
  const check = compilePayloadSchema(JSON.parse(JSON.stringify(z.toJSONSchema(order, { target }))));
  const data = { mail: 'a@b.test', at: '2026-07-04T09:14:22Z', wait: 'PT1.5S', code: 'a-b', amount: 1, pair: ['a', 1] };
  expect(check({ ...data, state: null, either: null })).toBeUndefined();
  expect(check({ ...data, state: 'new', either: 1, amount: 0 })?.path).toBe('data.amount');
});

it.each([
  [String.raw`^\d{4}\-\d{2}$`, '2026-07', '2026x07'],
  [String.raw`^[\w-.]+\@[a\-z\_]+$`, 'a-b.c@a-_', 'a@b'],
  [String.raw`^[.-\w]+$`, 'a-.', '/'],
  [String.raw`^\p{L}+\ \#[\p{N}-x]$`, 'Bücher #-', 'p{L} #1'],
  [String.raw`\A\pL\x{20AC}\z`, 'é€', 'Aé€z'],
  [String.raw`^(?P<a>\d)-(?P=a)\Z`, '1-1', '1-2'],
  [String.raw`(?i)^eur$`, 'EUR', 'usd'],
  [String.raw`^[[:alpha:]_]+$`, 'a_B', 'a]'],
  [String.raw`^{\d+}$`, '{12}', '12'],
  [String.raw`^(?=.*\d).$`, '1', 'a'],
  ['^.$', '😀', 'ab'],
])('reads the pattern %s as its author meant it', (pattern, match, other) => {
  expect([match, other].map((text) => compilePattern(pattern).test(text))).toEqual([true, false]);
});

it.each(['(', String.raw`\p{IsGreek}`, String.raw`\Qa.b\E`, '[[:punct:]]'])('refuses the pattern %s', (pattern) => {
  expect(() => compilePattern(pattern)).toThrow(/Invalid regular expression/);
});
