import { TimedChecks } from './timed-checks';

function checking(schema) {
  const checks = new TimedChecks();
  checks.define('t', JSON.stringify(schema));
  return (data, tenantId = 'a') => checks.checkSome([{ tenantId, type: 't', data: JSON.stringify(data) }])[0];
}
const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);
const list = { type: 'array', items: { $ref: '#' } };

it.each([
  ['a pattern', { pattern: '^(\\w+\\s?)*$' }, `${'a'.repeat(58)}!`, 'two words'],
  ['uniqueItems', { uniqueItems: true }, Array.from({ length: 50_000 }, (_, n) => [n]), [[1], [2]]],
  ['alternatives that nest', { anyOf: [list, list] }, nested(90), [[]]],
])('ends the check of %s at its deadline, and goes on checking', (_, schema, slow, fitting) => {
  const check = checking(schema);
  expect(check(slow)).toMatchObject({ code: 'schema_timeout', path: 'data' });
  expect(check(fitting)).toBeUndefined();
});

it("gives a tenant's repeats a short deadline, and its neighbours the whole one", () => {
  const check = checking({ pattern: '^(a+)+$' });
  const deadlines = ['a', 'a', 'b'].map((tenant) => check(`${'a'.repeat(58)}!`, tenant).message.match(/\d+ ms/)[0]);
  expect(deadlines).toEqual(['500 ms', '10 ms', '500 ms']);
});

it('gives a fault for a schema that never ends, or is none', () => {
  expect(checking({ $ref: '#' })(1)).toMatchObject({ path: 'data' });
  expect(checking({ type: 'text' })(1)).toMatchObject({ code: 'invalid_schema', path: 'schema' });
});
