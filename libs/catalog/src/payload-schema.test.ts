import { compilePayloadSchema } from './payload-schema';

const lines = { items: { required: ['sku'], properties: { amount: { multipleOf: 0.01 }, at: { format: 'date' } } } };
const check = compilePayloadSchema({ type: 'object', properties: { lines }, additionalProperties: false });

it.each([
  [{ lines: [{ sku: 'a', amount: 19.99 }] }, undefined],
  [{ lines: [{ sku: 'a', amount: 19.995 }] }, 'data.lines.0.amount'],
  [{ lines: [{ sku: 'a' }, {}] }, 'data.lines.1.sku'],
  [{ lines: [{ sku: 'a', at: 'today' }] }, 'data.lines.0.at'],
  [{ extra: 1 }, 'data.extra'],
  [null, 'data'],
])('finds the fault of %j at %s', (data, path) => {
  expect(check(data)?.path).toBe(path);
});

it('follows the draft that a schema names', () => {
  const tuple = compilePayloadSchema({
    $schema: 'http://json-schema.org/draft-07/schema#',
    items: [{ type: 'string' }],
  });
  expect(tuple([1])).toEqual({ path: 'data.0', message: 'must be string' });
});

it('enforces a schema that asks to be asynchronous', () => {
  expect(compilePayloadSchema({ $async: true, type: 'string' })(1)).toBeDefined();
});

it.each([{ type: 'text' }, { $ref: 'https://schemas.test/a.json' }, { $schema: 'draft-04' }])(
  'refuses %j',
  (schema) => {
    expect(() => compilePayloadSchema(schema)).toThrow();
  },
);
