import fc from 'fast-check';
import { ExactJson } from './exact-json';
import { exactHead, Filter } from './filter';
import { compilePattern } from './pattern';

const HEAD = { id: 'e', type: 'invoice.paid', created: '2026-07-04T09:14:22.000Z', api_version: '1', sequence: 7 };
const matches = (text, data) => {
  const filter = new Filter(text);
  return filter.matches(exactHead(HEAD), filter.search(new ExactJson(data)));
};

it.each([
  // A pattern, a value that it matches, and values that it does not.
  ['"paid"', '"p\\u0061id"', '"Paid"', 'null', '{"paid":1}'],
  ['1', '1.0', '"1"', 'true', '1.0000000000000000001'],
  ['0', '-0.0e9', 'false', 'null'],
  ['9007199254740993', '900719925474099.3E+1', '9007199254740992'],
  ['{"$gt":9007199254740992}', '9007199254740993', '9007199254740992', '"9007199254740999"'],
  ['{"$gte":-1.5,"$lt":1e2}', '-1.50', '-1.51', '100', '[5]'],
  ['{"$lte":"b"}', '"ab"', '"ba"', '0'],
  ['{"a":{"b":null}}', '{"a":{"b":null,"c":1}}', '{"a":{}}', '{"a":null}', '{}'],
  ['"x"', '["y",["x"]]', '[]', '["xx"]'],
  ['["x",{"$gt":1}]', '[2,"x"]', '["x",1]', '"x"'],
  ['{"sku":"a","n":2}', '[{"sku":"a","n":2}]', '[{"sku":"a","n":1},{"sku":"b","n":2}]'],
  ['{"$eq":{"a":[1,2],"b":1}}', '{"b":1.0,"a":[1,2]}', '{"a":[2,1],"b":1}', '{"a":[1,2],"b":1,"c":1}'],
  ['{"a":{"$neq":1}}', '{"a":null}', '{"a":1}', '{}'],
  ['{"$in":[1,"b",null]}', '1.0', '"1"', '[1]'],
  ['{"$in":"ai"}', '"paid"', '"pa"', '["paid"]'],
  ['{"$in":"a"}', '["a"]', '1'],
  ['{"$nin":["a"]}', '"b"', '"a"', '{}'],
  ['{"$nin":"a"}', '["b"]', '["a"]', '"bab"'],
  ['{"$startsWith":["x","ab"],"$endsWith":"c"}', '"abc"', '"abd"', '"bc"', '1'],
  ['{"a":{"$exist":true}}', '{"a":null}', '{}'],
  ['{"a":{"$exist":false}}', '{}', '{"a":null}'],
  ['{"constructor":{"$exist":false},"__proto__":1}', '{"__proto__":1}', '{}'],
  ['{"a":{"$or":[{"$exist":false},null]}}', '{}', '{"a":0}'],
  ['{"$or":[{"a":1},{"b":1}],"c":1}', '{"b":1,"c":1}', '{"a":1}', '{"c":1}'],
  ['{"$and":[{"a":1},{"b":1}]}', '{"a":1,"b":1}', '{"a":1}'],
  ['{"a":{"$not":{"$in":["x"]}}}', '{"a":"y"}', '{"a":"x"}', '{}'],
  ['{"$not":"x"}', '["y"]', '["y","x"]'],
  ['{}', '{"a":1}', '1'],
])('matches %s with %s alone', (pattern, match, ...others) => {
  expect([match, ...others].filter((data) => matches(`{"data":${pattern}}`, data))).toEqual([match]);
  expect([match, ...others].filter((data) => matches(`{"$not":{"data":${pattern}}}`, data))).toEqual(others);
  expect([match, ...others].filter(compilePattern(pattern, 'where'))).toEqual([match]);
});

it.each([
  ['{}', true],
  ['{"type":"invoice.paid","sequence":{"$gt":6},"subject":{"$exist":false}}', true],
  ['{"topic":{"$startsWith":"invoice."},"time":{"$gte":"2026-01-01T00:00:00Z"}}', true],
  ['{"$or":[{"data":2},{"type":"other"},{"data":1,"id":"e"}]}', true],
  ['{"$or":[{"data":2},{"data":1,"id":"f"}]}', false],
])('judges the whole event by %s', (text, expected) => expect(matches(text, '1')).toBe(expected));

it.each([
  ['[]', 'filter: must be an object'],
  ['{"amount":1}', 'filter.amount: is not a field of an event'],
  ['{"data":{"a":{"$regex":"x"}}}', 'filter.data.a.$regex: is not an operator'],
  ['{"$or":[{},{"data":[{"$ref":"a"}]}]}', 'filter.$or.1.data.0.$ref: is not an operator'],
  ['{"data":{"$eq":{"$ref":"a"}}}', 'filter.data.$eq.$ref: is not an operator'],
  ['{"data":{"$gt":[1]}}', 'filter.data.$gt: must be a number or a string'],
  ['{"data":{"$or":{}}}', 'filter.data.$or: must be a list'],
  ['{"data":{"$exist":"no"}}', 'filter.data.$exist: must be true or false'],
  [`{"data":"${'x'.repeat(16_384)}"}`, 'filter: must be at most 16384 characters'],
  [`{"data":${'['.repeat(16)}${']'.repeat(16)}}`, 'filter: must be at most 16 levels'],
  [`{"data":[${Array(100).fill(1)}]}`, 'filter.data.98: is past the limit of 100 conditions'],
])('refuses case %# with its path', (text, message) => expect(() => new Filter(text)).toThrow(message));

it('orders numbers as their exact values do, however they are spelled', () => {
  const number = fc.tuple(fc.bigInt(-(10n ** 22n), 10n ** 22n), fc.nat(3), fc.nat(3));
  const spell = ([whole, zeros, shift]) =>
    new ExactJson(`${whole * 10n ** BigInt(shift)}.0${'0'.repeat(zeros)}e-${shift}`);
  const property = fc.property(number, number, fc.bigInt(-1n, 1n), fc.boolean(), (one, other, step, isNear) => {
    if (isNear) other[0] = one[0] + step;
    expect(spell(one).compare(spell(other)) + 0).toBe(Math.sign(Number(one[0] - other[0])));
    expect(spell(one).equals(spell(other))).toBe(one[0] === other[0]);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

it('finds any value equal to itself', () => {
  const property = fc.property(fc.json({ maxDepth: 3, stringUnit: fc.constantFrom('a', '"', '\\', 'é') }), (json) =>
    compilePattern(`{"$eq":${json}}`, 'where')(JSON.stringify(JSON.parse(json), null, 1)),
  );
  fc.assert(property, { seed: 1 });
});

describe('over a large event', () => {
  const data = new ExactJson(JSON.stringify(Array.from({ length: 60_000 }, (_, n) => ({ n, t: 'x' }))));
  const search = (pattern) => new Filter(JSON.stringify({ data: pattern })).search(data);

  it('gives the true answer for a usual filter', () => {
    expect([search({ n: { $gt: 59_998 }, t: 'x' }), search({ t: 'x', n: { $gt: 59_999 } })]).toEqual([[true], [false]]);
  });

  it('gives up on a filter that multiplies its size, and lets the event through', () => {
    const pattern = { $or: Array.from({ length: 45 }, (_, n) => ({ n: { $lt: -n } })) };
    expect(search(pattern)).toBe('too_costly');
    expect(matches(JSON.stringify({ $not: { data: pattern } }), data.text)).toBe(true);
  });
});
